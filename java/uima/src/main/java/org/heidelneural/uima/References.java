package org.heidelneural.uima;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.uima.cas.ArrayFS;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.Feature;
import org.apache.uima.cas.FeatureStructure;

/** Finds what other annotations refer to, and what must therefore stay in a CAS. */
final class References {
  private References() {}

  /** Gives the structures that something other than a timex's details refers to. */
  static Set<FeatureStructure> in(CAS cas) {
    Deque<FeatureStructure> waiting = new ArrayDeque<>();
    for (CAS view : Structures.views(cas)) {
      waiting.addAll(Structures.indexed(view, cas.getTypeSystem().getTopType()));
    }
    Set<FeatureStructure> referred = new HashSet<>();
    while (!waiting.isEmpty()) {
      for (FeatureStructure target : targets(waiting.pop())) {
        if (target != null && referred.add(target)) {
          waiting.push(target);
        }
      }
    }
    return referred;
  }

  private static List<FeatureStructure> targets(FeatureStructure structure) {
    if (structure instanceof ArrayFS) {
      return Arrays.asList(((ArrayFS<?>) structure).toArray());
    }
    List<FeatureStructure> targets = new ArrayList<>();
    if (!structure.getType().isArray() && !structure.getType().getName().equals(Names.DETAILS)) {
      for (Feature feature : structure.getType().getFeatures()) {
        if (!feature.getRange().isPrimitive()) {
          targets.add(structure.getFeatureValue(feature));
        }
      }
    }
    return targets;
  }
}
