package org.heidelneural.gateway;

import com.google.gson.Gson;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * What Python calls. Each method takes JSON and returns {@code {"result": ...}} or {@code {"error":
 * "..."}}.
 *
 * <p>Calls run one at a time, since HeidelTime keeps its caches and the current automatic language
 * in unsynchronised static fields.
 */
public final class Gateway {
  private final Gson gson = new Gson();
  private RuleTagger tagger;
  private Anchorer anchorer;

  /** Tags a document as stock HeidelTime does. See {@link RuleTagger.Request}. */
  public synchronized String tag(String request) {
    return reply(
        () -> {
          if (tagger == null) {
            tagger = new RuleTagger();
          }
          return tagger.tag(gson.fromJson(request, RuleTagger.Request.class));
        });
  }

  /** Anchors the CIRs of a document. See {@link Anchorer.Request}. */
  public synchronized String anchor(String request) {
    return reply(
        () -> {
          if (anchorer == null) {
            anchorer = new Anchorer();
          }
          return anchorer.anchor(gson.fromJson(request, Anchorer.Request.class));
        });
  }

  private String reply(Callable<Object> call) {
    try {
      return gson.toJson(Map.of("result", call.call()));
    } catch (Exception | StackOverflowError e) {
      return gson.toJson(Map.of("error", e.getMessage() == null ? e.toString() : e.getMessage()));
    }
  }
}
