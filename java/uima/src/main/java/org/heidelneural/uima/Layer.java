package org.heidelneural.uima;

import static org.heidelneural.uima.Structures.get;
import static org.heidelneural.uima.Structures.set;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.CASRuntimeException;
import org.apache.uima.cas.TypeSystem;
import org.apache.uima.cas.text.AnnotationFS;
import org.heidelneural.uima.Document.Timex;

/** The timexes of one view in a user's own type. Those of a class that TIMEX3 lacks are not. */
final class Layer {
  private static final Set<String> KINDS = Set.of("", "DATE", "TIME", "DURATION", "SET");

  /** The UIMA type of each TIMEX3 type, and the feature of each attribute. */
  static final class Mapping {
    Map<String, String> types;
    Map<String, String> features;
  }

  private final CAS view;
  private final Mapping mapping;
  private final List<AnnotationFS> old = new ArrayList<>();

  Layer(CAS view, Mapping mapping) throws Failure {
    this.view = view;
    this.mapping = mapping;
    for (String type : Set.copyOf(mapping.types.values())) {
      Structures.require(view, type, "Add it to the pipeline's types, or change TimexType.");
      old.addAll(Structures.select(view, type));
    }
    old.removeIf(each -> each.getBegin() == each.getEnd() || !KINDS.contains(kind(each)));
    old.sort(Comparator.comparing(AnnotationFS::getBegin).thenComparing(AnnotationFS::getEnd));
  }

  List<Timex> read() {
    List<Timex> timexes = new ArrayList<>();
    for (AnnotationFS annotation : old) {
      Timex timex = new Timex();
      timex.start = annotation.getBegin();
      timex.end = annotation.getEnd();
      timex.type = kind(annotation);
      timex.value = held(annotation, "value");
      timex.mod = held(annotation, "mod");
      timex.quant = held(annotation, "quant");
      timex.freq = held(annotation, "freq");
      timexes.add(timex);
    }
    return timexes;
  }

  /** Replaces the timexes that were read. One that something refers to stays. */
  void write(List<Timex> timexes) throws Failure {
    Set<AnnotationFS> stale = new HashSet<>(old);
    for (Timex timex : timexes) {
      AnnotationFS annotation = timex.source == null ? null : old.get(timex.source);
      String type = mapping.types.get(timex.type);
      if (annotation != null && kinds(annotation).contains(timex.type)) {
        stale.remove(annotation);
        if (!timex.kept) {
          describe(annotation, timex);
        }
      } else if (type != null) {
        describe(Structures.add(view, type, timex.start, timex.end), timex);
      }
    }
    if (!stale.isEmpty()) {
      stale.removeAll(References.in(view));
      stale.forEach(view::removeFsFromIndexes);
    }
  }

  /** Leaves a type as the annotation spells it, and an empty feature empty. */
  private void describe(AnnotationFS annotation, Timex timex) throws Failure {
    Map<String, Object> values = new HashMap<>();
    values.put("value", timex.value);
    values.put("mod", timex.mod);
    values.put("quant", timex.quant);
    values.put("freq", timex.freq);
    values.put("cir", timex.cir);
    if (timex.confidence != null) {
      values.put("confidence", timex.confidence);
    }
    if (held(annotation, "type") == null || !kind(annotation).equals(timex.type)) {
      values.put("type", timex.type);
    }
    values.keySet().retainAll(mapping.features.keySet());
    values.keySet().removeIf(name -> values.get(name) == null && held(annotation, name) == null);
    try {
      values.forEach((name, value) -> set(annotation, mapping.features.get(name), value));
    } catch (CASRuntimeException e) {
      throw new Failure(e.getMessage() + " Allow that value in the type system.", e);
    }
  }

  /** Lists the TIMEX3 types that an annotation's type stands for. */
  private List<String> kinds(AnnotationFS annotation) {
    TypeSystem types = view.getTypeSystem();
    return mapping.types.keySet().stream()
        .filter(
            each -> types.subsumes(types.getType(mapping.types.get(each)), annotation.getType()))
        .collect(Collectors.toList());
  }

  private String kind(AnnotationFS annotation) {
    List<String> kinds = kinds(annotation);
    String held = kinds.size() == 1 ? kinds.get(0) : held(annotation, "type");
    return held == null ? "" : held.strip().toUpperCase(Locale.ROOT);
  }

  private String held(AnnotationFS annotation, String attribute) {
    String feature = mapping.features.get(attribute);
    String value = feature == null ? null : get(annotation, feature);
    return "".equals(value) ? null : value;
  }
}
