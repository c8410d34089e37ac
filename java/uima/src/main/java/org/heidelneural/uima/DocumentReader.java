package org.heidelneural.uima;

import static org.heidelneural.uima.Structures.get;
import static org.heidelneural.uima.Structures.select;
import static org.heidelneural.uima.Structures.span;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.Feature;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.Type;
import org.apache.uima.cas.TypeSystem;
import org.apache.uima.cas.text.AnnotationFS;

/** Takes from a CAS what the tagger needs. The service fills the gaps from the parameters. */
final class DocumentReader {
  private final String viewName;
  private final String segmentType;
  private final Set<String> overridden = new TreeSet<>();

  DocumentReader(Parameters parameters) throws Failure {
    viewName = parameters.text(HeidelNeural.PARAM_VIEW);
    segmentType = parameters.text(HeidelNeural.PARAM_SEGMENT_TYPE);
    String override = parameters.text(HeidelNeural.PARAM_OVERRIDE);
    if (override != null) {
      overridden.addAll(List.of(override.toLowerCase(Locale.ROOT).split("\\s*,\\s*")));
    }
    if (!Set.of("language", "domain", "dct").containsAll(overridden)) {
      throw new Failure("Override cannot be " + override + ". Use any of: language, domain, dct.");
    }
    if (parameters.text(HeidelNeural.PARAM_LANGUAGE) != null) {
      overridden.add("language");
    }
  }

  /** Gives the view whose text is to be tagged. */
  CAS view(CAS cas) throws Failure {
    List<String> withText = new ArrayList<>();
    String wanted = viewName == null ? cas.getViewName() : viewName;
    for (CAS view : Structures.views(cas)) {
      if (view.getDocumentText() != null) {
        if (view.getViewName().equals(wanted)) {
          return view;
        }
        withText.add(view.getViewName());
      }
    }
    String fix =
        withText.isEmpty()
            ? "Store the text in the CAS."
            : "Set View to one of: " + String.join(", ", withText) + ".";
    throw new Failure("the CAS has no text in a view " + wanted + ". " + fix);
  }

  Document read(CAS view, boolean withTokens) throws Failure {
    Metadata metadata = new Metadata(view);
    Document document = new Document();
    document.id = metadata.id();
    document.text = view.getDocumentText();
    document.lang = overridden.contains("language") ? null : metadata.language();
    document.domain = overridden.contains("domain") ? null : metadata.domain();
    document.dct = overridden.contains("dct") ? null : metadata.dct();
    List<String> names = List.of("language", "domain", "dct");
    for (int which = 0; which < names.size(); which++) {
      if (!overridden.contains(names.get(which))) {
        document.supplied[which] = metadata.supplied(which);
      }
    }
    timexes(view).forEach(each -> document.timexes.add(timex(each)));
    if (segmentType != null) {
      TypeSystem types = view.getTypeSystem();
      Type type = Structures.resolve(types, segmentType);
      if (!types.subsumes(view.getAnnotationType(), type)) {
        throw new Failure(type.getName() + " covers no text. Set SegmentType to an annotation.");
      }
      select(view, type.getName()).forEach(each -> document.segments.add(span(each)));
    }
    if (withTokens) {
      units(view, Names.SENTENCE, Names.DKPRO_SENTENCE)
          .forEach(each -> document.sentences.add(span(each)));
      units(view, Names.TOKEN, Names.DKPRO_TOKEN).forEach(each -> document.tokens.add(token(each)));
    }
    return document;
  }

  /** Lists the timexes and temponyms. Intervals and empty tags are not among them. */
  static List<AnnotationFS> timexes(CAS view) {
    List<AnnotationFS> timexes = select(view, Names.TIMEX);
    timexes.removeAll(Set.copyOf(intervals(view)));
    timexes.removeIf(each -> each.getBegin() == each.getEnd());
    return timexes;
  }

  /** Lists the intervals. HeidelTime stores temponyms in the same type. */
  static List<AnnotationFS> intervals(CAS view) {
    List<AnnotationFS> intervals = select(view, Names.INTERVAL);
    intervals.removeIf(each -> Document.TEMPONYM.equals(get(each, "timexType")));
    return intervals;
  }

  private static List<AnnotationFS> units(CAS view, String heidelTimeType, String dkproType) {
    List<AnnotationFS> units = select(view, heidelTimeType);
    return units.isEmpty() ? select(view, dkproType) : units;
  }

  private static Document.Token token(AnnotationFS annotation) {
    Document.Token token = new Document.Token();
    token.start = annotation.getBegin();
    token.end = annotation.getEnd();
    Feature feature = annotation.getType().getFeatureByBaseName("pos");
    if (feature == null || feature.getRange().isPrimitive()) {
      token.pos = filled(annotation, "pos");
    } else {
      FeatureStructure pos = annotation.getFeatureValue(feature);
      token.pos = pos == null ? null : filled(pos, "PosValue");
    }
    return token;
  }

  private static Document.Timex timex(AnnotationFS annotation) {
    Document.Timex timex = new Document.Timex();
    timex.start = annotation.getBegin();
    timex.end = annotation.getEnd();
    timex.type = filled(annotation, "timexType");
    timex.value = filled(annotation, "timexValue");
    timex.mod = filled(annotation, "timexMod");
    timex.quant = filled(annotation, "timexQuant");
    timex.freq = filled(annotation, "timexFreq");
    timex.rule = filled(annotation, "foundByRule");
    if (Document.TEMPONYM.equals(timex.type)) {
      timex.bounds =
          Names.BOUNDS.stream()
              .map(name -> Objects.requireNonNullElse(get(annotation, name), ""))
              .toArray(String[]::new);
    }
    return timex;
  }

  private static String filled(FeatureStructure structure, String feature) {
    String value = get(structure, feature);
    return "".equals(value) ? null : value;
  }
}
