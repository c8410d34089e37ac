package org.heidelneural.uima;

import static java.util.Objects.requireNonNullElse;
import static org.heidelneural.uima.Structures.add;
import static org.heidelneural.uima.Structures.get;
import static org.heidelneural.uima.Structures.select;
import static org.heidelneural.uima.Structures.set;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.Feature;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.text.AnnotationFS;
import org.heidelneural.uima.Document.Timex;

/** Replaces the timexes that were read from a view. One that something refers to stays. */
final class TimexWriter {
  private final CAS view;
  private final String version;
  private final Feature timexOfDetails;
  private final List<AnnotationFS> old;
  private final Map<FeatureStructure, AnnotationFS> details = new HashMap<>();
  private final Set<String> takenIds = new HashSet<>();
  private int lastId;

  TimexWriter(CAS view, String version) {
    this.view = view;
    this.version = version;
    timexOfDetails = view.getTypeSystem().getFeatureByFullName(Names.DETAILS + ":timex");
    old = DocumentReader.timexes(view);
    for (AnnotationFS each : select(view, Names.DETAILS)) {
      details.put(each.getFeatureValue(timexOfDetails), each);
    }
  }

  void write(Document result, List<List<Integer>> outdated) {
    IntervalWriter intervals = new IntervalWriter(view, result.intervals, outdated);
    Set<AnnotationFS> stale = new HashSet<>(old);
    result.timexes.stream()
        .filter(timex -> timex.source != null)
        .forEach(timex -> stale.remove(old.get(timex.source)));
    stale.removeIf(intervals::needs);
    stale.addAll(intervals.stale());
    remove(stale);

    for (String type : List.of(Names.TIMEX, Names.DCT)) {
      select(view, type).forEach(each -> takenIds.add(get(each, "timexId")));
    }
    Positions positions = new Positions(view);
    List<AnnotationFS> written = new ArrayList<>();
    for (Timex timex : result.timexes) {
      AnnotationFS annotation;
      if (timex.source == null) {
        String type = timex.bounds == null ? Names.TIMEX : Names.INTERVAL;
        annotation = add(view, type, timex.start, timex.end);
        positions.describe(annotation);
      } else {
        annotation = old.get(timex.source);
      }
      if (timex.kept) {
        identify(annotation);
      } else if (timex.source == null || !Document.TEMPONYM.equals(timex.type)) {
        explain(annotation, timex);
        describe(annotation, timex);
      }
      written.add(annotation);
    }
    intervals.write(written);
  }

  private void remove(Set<AnnotationFS> stale) {
    if (stale.isEmpty()) {
      return;
    }
    Set<FeatureStructure> referred = References.in(view);
    for (AnnotationFS annotation : stale) {
      AnnotationFS detail = details.get(annotation);
      if (!referred.contains(annotation) && !referred.contains(detail)) {
        view.removeFsFromIndexes(annotation);
        if (detail != null) {
          view.removeFsFromIndexes(detail);
        }
      }
    }
  }

  /** Fills in a timex's details, if the type system has them. */
  private void explain(AnnotationFS annotation, Timex timex) {
    if (timexOfDetails == null) {
      return;
    }
    AnnotationFS detail = details.get(annotation);
    String replaced = get(annotation, "timexValue");
    if (detail == null) {
      detail = add(view, Names.DETAILS, timex.start, timex.end);
      detail.setFeatureValue(timexOfDetails, annotation);
    } else if (timex.value.equals(replaced)) {
      // A second run that changes nothing keeps the value that the first one replaced.
      replaced = get(detail, "replacedValue");
    }
    set(detail, "cir", timex.cir);
    set(detail, "confidence", requireNonNullElse(timex.confidence, 1.0));
    set(detail, "anchor", timex.anchor);
    set(detail, "replacedValue", replaced);
    set(detail, "modelVersion", version);
    set(detail, "zone", timex.zone);
    set(detail, "begin_point", timex.beginPoint);
    set(detail, "end_point", timex.endPoint);
  }

  /** Fills in a Timex3. No feature stays null, since HeidelTime's writers fail on that. */
  private void describe(AnnotationFS annotation, Timex timex) {
    for (String name : List.of("filename", "allTokIds", "emptyValue")) {
      set(annotation, name, requireNonNullElse(get(annotation, name), ""));
    }
    identify(annotation);
    String rule = "heidelneural";
    if (timex.type.equals("DATE") || timex.type.equals("TIME")) {
      rule += timex.isRelative() ? "-relative" : "-explicit";
    }
    set(annotation, "timexType", timex.type);
    set(annotation, "timexValue", timex.value);
    set(annotation, "foundByRule", requireNonNullElse(timex.rule, rule));
    set(annotation, "timexQuant", requireNonNullElse(timex.quant, ""));
    set(annotation, "timexFreq", requireNonNullElse(timex.freq, ""));
    set(annotation, "timexMod", requireNonNullElse(timex.mod, ""));
    if (timex.bounds != null) {
      IntervalWriter.setBounds(annotation, timex.bounds);
    }
  }

  private void identify(AnnotationFS annotation) {
    if (requireNonNullElse(get(annotation, "timexId"), "").isEmpty()) {
      set(annotation, "timexId", nextId());
    }
  }

  private String nextId() {
    do {
      lastId++;
    } while (takenIds.contains("t" + lastId));
    return "t" + lastId;
  }
}
