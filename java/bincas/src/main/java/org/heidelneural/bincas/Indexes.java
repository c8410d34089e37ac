package org.heidelneural.bincas;

import java.util.ArrayList;
import java.util.List;
import org.apache.uima.ResourceSpecifierFactory;
import org.apache.uima.UIMAException;
import org.apache.uima.UIMAFramework;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.FSIndex;
import org.apache.uima.cas.Type;
import org.apache.uima.cas.admin.FSIndexComparator;
import org.apache.uima.cas.impl.FSIndexRepositoryImpl;
import org.apache.uima.cas.impl.LowLevelIndex;
import org.apache.uima.resource.metadata.FsIndexDescription;
import org.apache.uima.resource.metadata.FsIndexKeyDescription;
import org.apache.uima.resource.metadata.TypePriorities;
import org.apache.uima.resource.metadata.TypePriorityList;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.CasCreationUtils;

/** Carries a CAS's index definitions and order of types over to a larger type system. */
final class Indexes {
  private static final ResourceSpecifierFactory FACTORY =
      UIMAFramework.getResourceSpecifierFactory();

  private Indexes() {}

  static CAS emptyLike(CAS source, TypeSystemDescription types) throws UIMAException {
    List<FsIndexDescription> indexes = new ArrayList<>();
    source
        .getIndexRepository()
        .getLabels()
        .forEachRemaining(
            label -> {
              FSIndex<?> index = source.getIndexRepository().getIndex(label);
              if (!label.equals(CAS.STD_ANNOTATION_INDEX)
                  && !label.equals(CAS.SOFA_INDEX_NAME)
                  && index.getIndexingStrategy() != FSIndex.DEFAULT_BAG_INDEX) {
                indexes.add(describe(label, index));
              }
            });
    return CasCreationUtils.createCas(
        types, priorities(source), indexes.toArray(FsIndexDescription[]::new));
  }

  private static TypePriorities priorities(CAS source) {
    TypePriorities priorities = FACTORY.createTypePriorities();
    TypePriorityList list = priorities.addPriorityList();
    for (int code :
        ((FSIndexRepositoryImpl) source.getIndexRepository()).getDefaultTypeOrder().getOrder()) {
      Type type = source.getTypeSystem().getLowLevelTypeSystem().ll_getTypeForCode(code);
      if (source.getTypeSystem().subsumes(source.getAnnotationType(), type)) {
        list.addType(type.getName());
      }
    }
    return priorities;
  }

  private static FsIndexDescription describe(String label, FSIndex<?> index) {
    FsIndexDescription description = FACTORY.createFsIndexDescription();
    description.setLabel(label);
    description.setTypeName(index.getType().getName());
    int strategy = index.getIndexingStrategy();
    description.setKind(
        strategy == FSIndex.SET_INDEX
            ? FsIndexDescription.KIND_SET
            : strategy == FSIndex.BAG_INDEX
                ? FsIndexDescription.KIND_BAG
                : FsIndexDescription.KIND_SORTED);
    FSIndexComparator comparator = ((LowLevelIndex<?>) index).getComparatorForIndexSpecs();
    FsIndexKeyDescription[] keys = new FsIndexKeyDescription[comparator.getNumberOfKeys()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = FACTORY.createFsIndexKeyDescription();
      if (comparator.getKeyType(i) == FSIndexComparator.FEATURE_KEY) {
        keys[i].setFeatureName(comparator.getKeyFeature(i).getShortName());
        keys[i].setComparator(comparator.getKeyComparator(i));
      } else {
        keys[i].setTypePriority(true);
      }
    }
    description.setKeys(keys);
    return description;
  }
}
