package org.heidelneural.uima;

import static org.heidelneural.uima.Structures.get;
import static org.heidelneural.uima.Structures.set;
import static org.heidelneural.uima.Structures.span;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.text.AnnotationFS;
import org.heidelneural.uima.Document.Timex;

/** Repeats dates and times as DKPro's named entities, with the TIMEX3 value as the identifier. */
final class DkproWriter {
  private static final List<String> KINDS = List.of("DATE", "TIME");

  private final CAS view;

  /** The entities that repeat a timex as it was before this run, each with the timex's type. */
  private final Map<AnnotationFS, String> copies = new LinkedHashMap<>();

  DkproWriter(CAS view) {
    this.view = view;
    Map<List<Integer>, AnnotationFS> timexes = bySpan(DocumentReader.timexes(view));
    for (String kind : KINDS) {
      for (AnnotationFS entity : Structures.select(view, entityType(kind))) {
        AnnotationFS timex = timexes.get(span(entity));
        if (timex != null
            && kind.equals(get(timex, "timexType"))
            && Objects.equals(get(entity, "identifier"), get(timex, "timexValue"))) {
          copies.put(entity, kind);
        }
      }
    }
  }

  /** Gives each copy its timex's new value. It goes with its timex, unless it is referred to. */
  void renew() {
    if (copies.isEmpty()) {
      return;
    }
    Map<List<Integer>, AnnotationFS> timexes = bySpan(DocumentReader.timexes(view));
    Set<FeatureStructure> referred = References.in(view);
    copies.forEach(
        (entity, was) -> {
          AnnotationFS timex = timexes.get(span(entity));
          String kind = timex == null ? "" : get(timex, "timexType");
          String value = timex == null ? null : get(timex, "timexValue");
          if (was.equals(kind) || referred.contains(entity)) {
            set(entity, "identifier", value);
          } else {
            view.removeFsFromIndexes(entity);
            if (KINDS.contains(kind) && view.getTypeSystem().getType(entityType(kind)) != null) {
              set(add(kind, entity.getBegin(), entity.getEnd()), "identifier", value);
            }
          }
        });
  }

  void write(List<Timex> timexes) {
    for (String kind : KINDS) {
      Map<List<Integer>, AnnotationFS> old = bySpan(Structures.select(view, entityType(kind)));
      for (Timex timex : timexes) {
        if (timex.type.equals(kind)) {
          AnnotationFS entity = old.get(List.of(timex.start, timex.end));
          if (entity == null) {
            entity = add(kind, timex.start, timex.end);
          }
          set(entity, "identifier", timex.value);
        }
      }
    }
  }

  private AnnotationFS add(String kind, int begin, int end) {
    AnnotationFS entity = Structures.add(view, entityType(kind), begin, end);
    set(entity, "value", kind);
    return entity;
  }

  private static String entityType(String kind) {
    return kind.equals("DATE") ? Names.DKPRO_DATE : Names.DKPRO_TIME;
  }

  private static Map<List<Integer>, AnnotationFS> bySpan(List<AnnotationFS> annotations) {
    Map<List<Integer>, AnnotationFS> found = new HashMap<>();
    annotations.forEach(each -> found.put(span(each), each));
    return found;
  }
}
