package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.intervaltagger.IntervalTagger;
import de.unihd.dbs.uima.types.heideltime.Sentence;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import de.unihd.dbs.uima.types.heideltime.Timex3Interval;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.uima.UIMAException;
import org.apache.uima.jcas.JCas;
import org.apache.uima.jcas.tcas.Annotation;

/** Runs HeidelTime's interval tagger on given timexes. Offsets in and out count code points. */
final class Intervals {
  static final class Request extends RuleSet {
    String text;
    int[][] sentences;
    int[][] spans;
    String[] values;
    boolean corrected;
  }

  static final class Found {
    int start;
    int end;
    String[] bounds;

    /** The indexes of the timexes that it begins and ends with. */
    int first;

    int last;
    String duration;
    String rule;
  }

  private final Resources resources;
  private final JCas jcas;
  private final Map<String, IntervalTagger> taggers = new HashMap<>();

  Intervals(Resources resources, JCas jcas) {
    this.resources = resources;
    this.jcas = jcas;
  }

  /** Lists the earliest and latest begin, then the earliest and latest end. */
  static String[] bounds(Timex3Interval interval) {
    return new String[] {
      interval.getTimexValueEB(),
      interval.getTimexValueLB(),
      interval.getTimexValueEE(),
      interval.getTimexValueLE()
    };
  }

  List<Found> find(Request request) throws IOException, UIMAException {
    IntervalTagger tagger = tagger(request);
    Offsets offsets = new Offsets(request.text);
    fill(request, offsets);
    tagger.process(jcas);
    List<Found> result = new ArrayList<>();
    for (Annotation annotation : jcas.getAnnotationIndex(Timex3Interval.type)) {
      Timex3Interval interval = (Timex3Interval) annotation;
      Found found = new Found();
      found.start = offsets.toCodePoints(interval.getBegin());
      found.end = offsets.toCodePoints(interval.getEnd());
      found.bounds = bounds(interval);
      found.first = Integer.parseInt(interval.getBeginTimex());
      found.last = Integer.parseInt(interval.getEndTimex());
      found.duration = interval.getEmptyValue();
      found.rule = interval.getFoundByRule();
      for (int i = 0; request.corrected && i < found.bounds.length; i++) {
        found.bounds[i] =
            mendYear(found.bounds[i], request.values[i < 2 ? found.first : found.last]);
      }
      result.add(found);
    }
    return result;
  }

  /** The interval tagger drops a BC, and keeps a week that straddles New Year in one year. */
  private static String mendYear(String bound, String value) {
    if (value.startsWith("BC")) {
      return "BC" + bound;
    }
    int shift = 0;
    if (value.matches("\\d{4}-W01.*") && bound.startsWith("-12", 4)) {
      shift = -1;
    } else if (value.matches("\\d{4}-W5[23].*") && bound.startsWith("-01", 4)) {
      shift = 1;
    }
    return String.format("%04d", Integer.parseInt(bound.substring(0, 4)) + shift)
        + bound.substring(4);
  }

  private IntervalTagger tagger(RuleSet rules) throws IOException, UIMAException {
    String language = rules.language + "+intervals";
    if (!taggers.containsKey(language)) {
      resources.offer(language, rules, "intervalrules"::equals);
      RuleCheck.run(language, rules, false);
      IntervalTagger tagger = new IntervalTagger();
      tagger.initialize(
          Setup.context(
              Map.of(
                  IntervalTagger.PARAM_LANGUAGE, language,
                  IntervalTagger.PARAM_INTERVALS, true,
                  IntervalTagger.PARAM_INTERVAL_CANDIDATES, false)));
      taggers.put(language, tagger);
    }
    return taggers.get(language);
  }

  private void fill(Request request, Offsets offsets) {
    jcas.reset();
    jcas.setDocumentText(request.text);
    for (int[] span : request.sentences) {
      new Sentence(jcas, offsets.toChars(span[0]), offsets.toChars(span[1])).addToIndexes();
    }
    for (int i = 0; i < request.spans.length; i++) {
      int[] span = request.spans[i];
      Timex3 timex = new Timex3(jcas, offsets.toChars(span[0]), offsets.toChars(span[1]));
      timex.setTimexId(Integer.toString(i));
      timex.setTimexValue(request.values[i]);
      timex.addToIndexes();
    }
  }
}
