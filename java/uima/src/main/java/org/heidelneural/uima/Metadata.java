package org.heidelneural.uima;

import static org.heidelneural.uima.Structures.get;
import static org.heidelneural.uima.Structures.set;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.Type;
import org.apache.uima.cas.text.AnnotationFS;

/**
 * What a CAS says about a view's text. What the view leaves open comes from the initial view. A
 * value that an earlier run supplied is not the document's own, wherever it stands.
 */
final class Metadata {
  static final int LANGUAGE = 0;
  static final int DOMAIN = 1;
  static final int DCT = 2;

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
    return own(LANGUAGE);
  }

  String domain() {
    return own(DOMAIN);
  }

  String dct() {
    return own(DCT);
  }

  /** Gives the language, domain or DCT that an earlier run supplied, or null. */
  String supplied(int which) {
    return first(marks(which));
  }

  /** Stores what parameters supplied, unless the document has a value of its own. */
  void store(String[] supplied) {
    CAS view = views.get(0);
    if (view.getTypeSystem().getType(Names.DKPRO_FIELD) == null) {
      return;
    }
    for (int which = 0; which < supplied.length; which++) {
      if (supplied[which] != null && own(which) == null) {
        store(view, which, supplied[which]);
      }
    }
  }

  private void store(CAS view, int which, String value) {
    String key = Names.SUPPLIED.get(which);
    List<AnnotationFS> here = Structures.select(view, Names.DKPRO_FIELD);
    FeatureStructure mark = fields(key).filter(here::contains).findFirst().orElse(null);
    if (mark == null) {
      mark = Structures.add(view, Names.DKPRO_FIELD, 0, 0);
      set(mark, "key", key);
    }
    String old = get(mark, "value");
    holders(which)
        .filter(each -> old != null && old.equals(get(each, feature(which))))
        .filter(each -> ((AnnotationFS) each).getView().getViewName().equals(view.getViewName()))
        .collect(Collectors.toList())
        .forEach(each -> set(each, feature(which), value));
    set(mark, "value", value);
  }

  private String own(int which) {
    return first(
        holders(which)
            .map(each -> get(each, feature(which)))
            .filter(value -> value != null && marks(which).noneMatch(value::equals)));
  }

  private Stream<String> marks(int which) {
    return fields(Names.SUPPLIED.get(which)).map(each -> get(each, "value"));
  }

  private Stream<FeatureStructure> holders(int which) {
    if (which == LANGUAGE) {
      return structures(CAS.TYPE_NAME_DOCUMENT_ANNOTATION);
    }
    return which == DOMAIN ? fields("domain") : Stream.concat(structures(Names.DCT), fields("dct"));
  }

  private static String feature(int which) {
    return which == LANGUAGE ? "language" : "value";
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

  private Stream<FeatureStructure> fields(String key) {
    return structures(Names.DKPRO_FIELD).filter(each -> key.equalsIgnoreCase(get(each, "key")));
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
