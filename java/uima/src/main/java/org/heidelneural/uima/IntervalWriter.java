package org.heidelneural.uima;

import static java.util.Objects.requireNonNullElse;
import static org.heidelneural.uima.Structures.get;
import static org.heidelneural.uima.Structures.set;
import static org.heidelneural.uima.Structures.span;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.text.AnnotationFS;
import org.heidelneural.uima.Document.Interval;

/** Writes intervals as HeidelTime's interval tagger does. They replace the outdated ones. */
final class IntervalWriter {
  private static final List<String> POSITION =
      List.of("filename", "sentId", "firstTokId", "allTokIds", "timexInstance");
  private static final List<String> DESCRIPTION =
      List.of("timexId", "timexType", "timexValue", "timexQuant", "timexFreq", "timexMod");

  private final CAS view;
  private final List<Interval> found;
  private final Map<List<Integer>, AnnotationFS> old = new HashMap<>();
  private final Set<String> namedByOld = new HashSet<>();

  IntervalWriter(CAS view, List<Interval> found, List<List<Integer>> outdated) {
    this.view = view;
    this.found = found;
    Set<List<Integer>> spans = new HashSet<>(outdated);
    for (AnnotationFS each : DocumentReader.intervals(view)) {
      if (spans.contains(span(each))) {
        old.put(span(each), each);
      } else {
        namedByOld.add(get(each, "beginTimex"));
        namedByOld.add(get(each, "endTimex"));
      }
    }
    namedByOld.remove(null);
    namedByOld.remove("");
  }

  static List<List<Integer>> spans(CAS view) {
    List<List<Integer>> spans = new ArrayList<>();
    DocumentReader.intervals(view).forEach(each -> spans.add(span(each)));
    return spans;
  }

  /** Tells whether an old interval stays and refers to the timex by its id. */
  boolean needs(AnnotationFS timex) {
    return namedByOld.contains(get(timex, "timexId"));
  }

  List<AnnotationFS> stale() {
    Map<List<Integer>, AnnotationFS> unmatched = new HashMap<>(old);
    found.forEach(interval -> unmatched.remove(List.of(interval.start, interval.end)));
    return new ArrayList<>(unmatched.values());
  }

  /** The interval of a single date repeats that date's features. */
  void write(List<AnnotationFS> timexes) {
    for (Interval interval : found) {
      AnnotationFS first = timexes.get(interval.first);
      AnnotationFS last = timexes.get(interval.last);
      AnnotationFS annotation = old.get(List.of(interval.start, interval.end));
      if (annotation == null) {
        annotation = Structures.add(view, Names.INTERVAL, interval.start, interval.end);
      }
      for (String name : POSITION) {
        set(annotation, name, get(first, name));
      }
      for (String name : DESCRIPTION) {
        set(annotation, name, first.equals(last) ? get(first, name) : "");
      }
      setBounds(annotation, interval.bounds);
      set(annotation, "beginTimex", get(first, "timexId"));
      set(annotation, "endTimex", get(last, "timexId"));
      set(annotation, "emptyValue", requireNonNullElse(interval.duration, ""));
      if (interval.rule != null) {
        set(annotation, "foundByRule", interval.rule);
      } else if (first.equals(last) || get(annotation, "foundByRule") == null) {
        set(annotation, "foundByRule", get(first, "foundByRule"));
      }
    }
  }

  static void setBounds(AnnotationFS annotation, String[] bounds) {
    for (int i = 0; i < bounds.length; i++) {
      set(annotation, Names.BOUNDS.get(i), bounds[i]);
    }
  }
}
