package org.heidelneural.uima;

import java.util.ArrayList;
import java.util.List;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.Feature;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.Type;
import org.apache.uima.cas.TypeSystem;
import org.apache.uima.cas.text.AnnotationFS;

/**
 * Reads and writes feature structures by name, with calls that UIMA 2.8 and 3 share. A type or
 * feature that a CAS lacks counts as empty, since versions of HeidelTime's types differ.
 */
final class Structures {
  private Structures() {}

  /** Lists the annotations of a type and its subtypes, in text order. */
  static List<AnnotationFS> select(CAS view, String typeName) {
    List<AnnotationFS> found = new ArrayList<>();
    Type type = view.getTypeSystem().getType(typeName);
    if (type != null) {
      view.<AnnotationFS>getAnnotationIndex(type).iterator().forEachRemaining(found::add);
    }
    return found;
  }

  /** Lists the indexed structures of any type, in no order. */
  static List<FeatureStructure> indexed(CAS view, Type type) {
    List<FeatureStructure> found = new ArrayList<>();
    view.getIndexRepository().getAllIndexedFS(type).forEachRemaining(found::add);
    return found;
  }

  /** Lists all views, whatever names an aggregate's sofa mapping gives them. */
  static List<CAS> views(CAS cas) {
    List<CAS> views = new ArrayList<>();
    cas.getSofaIterator().forEachRemaining(sofa -> views.add(cas.getView(sofa)));
    return views;
  }

  /** Finds a type by its full name, or by an end of it that no other type shares. */
  static Type resolve(TypeSystem types, String name) throws Failure {
    if (types.getType(name) != null) {
      return types.getType(name);
    }
    List<String> found = new ArrayList<>();
    types.getTypeIterator().forEachRemaining(type -> found.add(type.getName()));
    found.removeIf(each -> !each.endsWith("." + name));
    if (found.isEmpty()) {
      throw new Failure("the CAS has no type " + name + ". Check the name and the type system.");
    }
    if (found.size() > 1) {
      throw new Failure(
          "the type name " + name + " is ambiguous. Give " + String.join(" or ", found) + ".");
    }
    return types.getType(found.get(0));
  }

  static void require(CAS cas, String typeName, String fix) throws Failure {
    if (cas.getTypeSystem().getType(typeName) == null) {
      throw new Failure("the type system lacks " + typeName + ". " + fix);
    }
  }

  static AnnotationFS add(CAS view, String typeName, int begin, int end) {
    AnnotationFS annotation =
        view.createAnnotation(view.getTypeSystem().getType(typeName), begin, end);
    view.addFsToIndexes(annotation);
    return annotation;
  }

  static List<Integer> span(AnnotationFS annotation) {
    return List.of(annotation.getBegin(), annotation.getEnd());
  }

  /** Gives a primitive feature's value as a string, or null. */
  static String get(FeatureStructure structure, String name) {
    Feature feature = structure.getType().getFeatureByBaseName(name);
    return feature == null ? null : structure.getFeatureValueAsString(feature);
  }

  static void set(FeatureStructure structure, String name, Object value) {
    Feature feature = structure.getType().getFeatureByBaseName(name);
    if (feature != null) {
      structure.setFeatureValueFromString(feature, value == null ? null : value.toString());
    }
  }
}
