package org.heidelneural.bincas;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.uima.cas.ArrayFS;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.Feature;
import org.apache.uima.cas.FeatureStructure;

/**
 * All that a CAS's views reach, but for what arrays hold. A file gets the same ids at each load.
 */
final class Listing {
  private static final String DETAILS = "org.heidelneural.type.TimexDetails";

  /** Each structure's id, type and features. A reference is an id, and all else a string. */
  final List<List<Object>> structures = new ArrayList<>();

  /** The ids that each sofa's view indexes. */
  final Map<Integer, List<Integer>> members = new TreeMap<>();

  /** The ids that something other than a timex's details refers to. */
  final Set<Integer> references = new TreeSet<>();

  final transient Map<Integer, FeatureStructure> byId = new TreeMap<>();
  private final transient Deque<FeatureStructure> waiting = new ArrayDeque<>();

  Listing(CAS cas) {
    for (CAS view : views(cas)) {
      List<Integer> ids = new ArrayList<>();
      view.getIndexRepository()
          .getAllIndexedFS(cas.getTypeSystem().getTopType())
          .forEachRemaining(each -> ids.add(meet(each)));
      members.put(meet(view.getSofa()), ids);
    }
    while (!waiting.isEmpty()) {
      FeatureStructure next = waiting.remove();
      structures.add(List.of(next._id(), next.getType().getName(), features(next)));
    }
  }

  static List<CAS> views(CAS cas) {
    List<CAS> views = new ArrayList<>();
    cas.getSofaIterator().forEachRemaining(sofa -> views.add(cas.getView(sofa)));
    return views;
  }

  private int meet(FeatureStructure structure) {
    if (byId.putIfAbsent(structure._id(), structure) == null) {
      waiting.add(structure);
    }
    return structure._id();
  }

  private Map<String, Object> features(FeatureStructure structure) {
    Map<String, Object> features = new HashMap<>();
    if (structure instanceof ArrayFS) {
      for (FeatureStructure element : ((ArrayFS<?>) structure).toArray()) {
        if (element != null) {
          references.add(meet(element));
        }
      }
    } else if (!structure.getType().isArray()) {
      for (Feature feature : structure.getType().getFeatures()) {
        if (feature.getRange().isPrimitive()) {
          features.put(feature.getShortName(), structure.getFeatureValueAsString(feature));
        } else if (structure.getFeatureValue(feature) != null) {
          int id = meet(structure.getFeatureValue(feature));
          features.put(feature.getShortName(), id);
          if (!structure.getType().getName().equals(DETAILS)) {
            references.add(id);
          }
        }
      }
    }
    return features;
  }
}
