package org.heidelneural.bincas;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.uima.UIMAException;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.Feature;
import org.apache.uima.cas.FeatureStructure;
import org.apache.uima.cas.SofaFS;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.CasCopier;

/** What Python added to a CAS, changed in it and removed from it, by the ids of its listing. */
final class Edits {
  List<Edit> added;
  List<Edit> changed;
  List<Integer> removed;

  static final class Edit {
    int id;
    String type;

    /** Each as a string, also an id. Null unsets a feature. */
    Map<String, String> features;
  }

  /** Gives a copy with further types and with the edits. A CAS's own types cannot change. */
  CAS apply(CAS source, TypeSystemDescription types) throws UIMAException {
    CAS target = Indexes.emptyLike(source, types);
    CasCopier copier = new CasCopier(source, target);
    Listing.views(source).forEach(view -> copier.copyCasView(view, true));
    Map<Integer, FeatureStructure> old = new Listing(source).byId;
    Map<Integer, FeatureStructure> fresh = new HashMap<>();
    IntFunction<FeatureStructure> find =
        id -> fresh.containsKey(id) ? fresh.get(id) : copier.copyFs(old.get(id));
    for (int id : removed) {
      Listing.views(target).forEach(view -> view.removeFsFromIndexes(find.apply(id)));
    }
    Map<Integer, CAS> views = new HashMap<>();
    for (Edit edit : added) {
      SofaFS sofa = (SofaFS) old.get(Integer.valueOf(edit.features.remove("sofa")));
      views.put(edit.id, target.getView(sofa.getSofaID()));
      fresh.put(edit.id, views.get(edit.id).createFS(target.getTypeSystem().getType(edit.type)));
    }
    added.forEach(edit -> set(edit, find));
    added.forEach(edit -> views.get(edit.id).addFsToIndexes(fresh.get(edit.id)));
    changed.forEach(edit -> set(edit, find));
    return target;
  }

  private static void set(Edit edit, IntFunction<FeatureStructure> find) {
    FeatureStructure structure = find.apply(edit.id);
    edit.features.forEach(
        (name, value) -> {
          Feature feature = structure.getType().getFeatureByBaseName(name);
          if (!feature.getRange().isPrimitive()) {
            structure.setFeatureValue(
                feature, value == null ? null : find.apply(Integer.parseInt(value)));
          } else if (value != null || feature.getRange().isStringOrStringSubtype()) {
            structure.setFeatureValueFromString(feature, value);
          }
        });
  }
}
