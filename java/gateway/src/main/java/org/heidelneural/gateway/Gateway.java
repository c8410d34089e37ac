package org.heidelneural.gateway;

import com.google.gson.Gson;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.uima.UIMAException;
import org.apache.uima.jcas.JCas;

/**
 * What Python calls. Each method takes JSON and returns {@code {"result": ...}}, {@code {"error":
 * "..."}} if the document failed, or {@code {"badRule": "..."}}.
 *
 * <p>Calls run one at a time, since HeidelTime keeps its caches and the current automatic language
 * in unsynchronised static fields.
 */
public final class Gateway {
  private final Gson gson = new Gson();
  private final RuleTagger tagger;
  private final Anchorer anchorer;
  private final Intervals intervals;

  Gateway() throws ReflectiveOperationException, UIMAException {
    Resources resources = new Resources();
    JCas jcas = Setup.newCas();
    tagger = new RuleTagger(resources, jcas);
    anchorer = new Anchorer(new StockAnchoring(resources, jcas));
    intervals = new Intervals(resources, jcas);
  }

  /** Tags a document as stock HeidelTime does. See {@link RuleTagger.Request}. */
  public synchronized String tag(String request) {
    return reply(() -> tagger.tag(gson.fromJson(request, RuleTagger.Request.class)));
  }

  /** Anchors the CIRs of documents. See {@link Anchorer.Request}. */
  public synchronized String anchor(String request) {
    return reply(() -> anchorer.anchor(gson.fromJson(request, Anchorer.Request.class)));
  }

  /** Finds the intervals that a document's timexes form. See {@link Intervals.Request}. */
  public synchronized String intervals(String request) {
    return reply(() -> intervals.find(gson.fromJson(request, Intervals.Request.class)));
  }

  private String reply(Callable<Object> call) {
    try {
      return gson.toJson(Map.of("result", call.call()));
    } catch (RuleCheck.BadRule e) {
      return gson.toJson(Map.of("badRule", e.getMessage()));
    } catch (Exception | StackOverflowError e) {
      return gson.toJson(Map.of("error", e.getMessage() == null ? e.toString() : e.getMessage()));
    }
  }
}
