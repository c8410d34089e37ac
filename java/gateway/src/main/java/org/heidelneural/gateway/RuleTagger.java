package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.types.heideltime.Dct;
import de.unihd.dbs.uima.types.heideltime.Sentence;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import de.unihd.dbs.uima.types.heideltime.Timex3Interval;
import de.unihd.dbs.uima.types.heideltime.Token;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.uima.UIMAException;
import org.apache.uima.jcas.JCas;
import org.apache.uima.jcas.tcas.Annotation;

/** Runs stock HeidelTime on a tokenized text. Offsets in and out count code points. */
final class RuleTagger {
  static final class Request extends RuleSet {
    String domain;
    String dct;
    String text;
    int[][] sentences;
    int[][] tokens;
    String[] pos;

    /** Some of DATE, TIME, DURATION, SET and TEMPONYM. */
    List<String> types = List.of("DATE", "TIME", "DURATION", "SET");

    boolean convertDurations;
  }

  static final class Found {
    int start;
    int end;
    String type;
    String value;
    String cir;
    String tense;
    String mod;
    String quant;
    String freq;
    String rule;

    /** Only a temponym has them. */
    String[] bounds;
  }

  private final Resources resources;
  private final JCas jcas;
  private final Set<String> offered = new HashSet<>();
  private final Map<List<Object>, RecordingHeidelTime> annotators = new HashMap<>();

  RuleTagger(Resources resources, JCas jcas) {
    this.resources = resources;
    this.jcas = jcas;
  }

  List<Found> tag(Request request) throws IOException, UIMAException {
    String language = language(request);
    RecordingHeidelTime annotator = annotator(language, request);
    Offsets offsets = new Offsets(request.text);
    fill(request, offsets);
    // All but 15 languages share one mutable constant, which this call points at ours.
    annotator.run(jcas, Language.getLanguageFromString(language));
    List<Found> result = new ArrayList<>();
    for (Annotation annotation : jcas.getAnnotationIndex(Timex3.type)) {
      Timex3 timex = (Timex3) annotation;
      Found found = new Found();
      found.start = offsets.toCodePoints(timex.getBegin());
      found.end = offsets.toCodePoints(timex.getEnd());
      found.type = timex.getTimexType();
      found.value = timex.getTimexValue();
      found.cir = annotator.cir(timex);
      found.tense = annotator.tense(timex);
      found.mod = timex.getTimexMod();
      found.quant = timex.getTimexQuant();
      found.freq = timex.getTimexFreq();
      found.rule = timex.getFoundByRule();
      if (timex instanceof Timex3Interval) {
        found.bounds = Intervals.bounds((Timex3Interval) timex);
      }
      result.add(found);
    }
    return result;
  }

  /** Gives the name under which HeidelTime finds the rules. Its first load fixes the temponyms. */
  private String language(Request request) throws IOException {
    boolean temponyms = request.types.contains("TEMPONYM");
    String language = request.language + (temponyms ? "+temponyms" : "");
    if (!offered.contains(language)) {
      resources.offer(
          language,
          request,
          key -> !key.equals("intervalrules") && (temponyms || !key.equals("temponymrules")));
      RuleCheck.run(language, request, temponyms);
      offered.add(language);
    }
    return language;
  }

  private RecordingHeidelTime annotator(String language, Request request) throws UIMAException {
    List<Object> key = List.of(language, request.domain, request.types, request.convertDurations);
    if (!annotators.containsKey(key)) {
      RecordingHeidelTime annotator = new RecordingHeidelTime();
      Setup.initialize(
          annotator, language, request.domain, request.types, request.convertDurations);
      annotators.put(key, annotator);
    }
    return annotators.get(key);
  }

  private void fill(Request request, Offsets offsets) {
    jcas.reset();
    jcas.setDocumentText(request.text);
    if (request.dct != null) {
      Dct dct = new Dct(jcas);
      dct.setValue(request.dct);
      dct.addToIndexes();
    }
    for (int[] span : request.sentences) {
      new Sentence(jcas, offsets.toChars(span[0]), offsets.toChars(span[1])).addToIndexes();
    }
    for (int i = 0; i < request.tokens.length; i++) {
      int[] span = request.tokens[i];
      Token token = new Token(jcas, offsets.toChars(span[0]), offsets.toChars(span[1]));
      token.setTokenId(i);
      // A null tag can throw, and an empty one reads as the present tense in several languages.
      token.setPos(request.pos[i] == null ? "X" : request.pos[i]);
      token.addToIndexes();
    }
  }
}
