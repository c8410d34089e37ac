package org.heidelneural.uima;

import static org.heidelneural.uima.Structures.get;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.Type;

/** What a CAS says about a view's text. What the view leaves open comes from the initial view. */
final class Metadata {
  private final List<CAS> views = new ArrayList<>();

  Metadata(CAS view) {
    views.add(view);
    for (CAS other : Structures.views(view)) {
      if (other.getSofa().getSofaID().equals(CAS.NAME_DEFAULT_SOFA)) {
        views.add(other);
      }
    }
  }

  String language() {
    return value(CAS.TYPE_NAME_DOCUMENT_ANNOTATION, "language");
  }

  String domain() {
    return field("domain");
  }

  String dct() {
    return first(Stream.of(value(Names.DCT, "value"), field("dct")));
  }

  String id() {
    return value(Names.DKPRO_METADATA, "documentId");
  }

  /** Gives the file's name or URI, from DKPro's readers or HeidelTime's. */
  String file() {
    return first(
        Stream.of(
            value(Names.DKPRO_METADATA, "documentUri"),
            value(Names.SOURCE, "uri"),
            value(Names.DCT, "filename"),
            value(Names.SENTENCE, "filename")));
  }

  /** Gives the first value of a feature, or null. */
  String value(String typeName, String feature) {
    return first(structures(typeName).map(each -> get(each, feature)));
  }

  private String field(String key) {
    return first(
        structures(Names.DKPRO_FIELD)
            .filter(each -> key.equalsIgnoreCase(get(each, "key")))
            .map(each -> get(each, "value")));
  }

  private Stream<FeatureStructure> structures(String typeName) {
    Type type = views.get(0).getTypeSystem().getType(typeName);
    return type == null
        ? Stream.empty()
        : views.stream().flatMap(view -> Structures.indexed(view, type).stream());
  }

  private static String first(Stream<String> values) {
    return values
        .filter(value -> value != null && !value.isBlank())
        .filter(value -> !value.equalsIgnoreCase("x-unspecified"))
        .findFirst()
        .orElse(null);
  }
}
