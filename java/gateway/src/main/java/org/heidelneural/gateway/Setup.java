package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.HeidelTime;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import org.apache.uima.UimaContext;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.CASException;
import org.apache.uima.cas.Type;
import org.apache.uima.cas.admin.CASFactory;
import org.apache.uima.cas.admin.TypeSystemMgr;
import org.apache.uima.cas.impl.CASImpl;
import org.apache.uima.jcas.JCas;
import org.apache.uima.resource.ResourceInitializationException;

/** Makes what HeidelTime needs to run outside a UIMA pipeline. */
final class Setup {
  private static final String PREFIX = "de.unihd.dbs.uima.types.heideltime.";

  private Setup() {}

  /**
   * Makes a CAS with the types that HeidelTime's annotators use. Reading them from its descriptor
   * would start UIMA's whole framework, which takes a third of the JVM's start.
   */
  static JCas newCas() throws CASException {
    // Anchoring resets the CAS for each CIR, and a reset clears the whole initial heap.
    CASImpl cas = (CASImpl) CASFactory.createCAS(1000, true);
    TypeSystemMgr types = cas.getTypeSystemMgr();
    Type annotation = types.getType(CAS.TYPE_NAME_ANNOTATION);
    declare(types, "Dct", annotation, "filename value timexId", "");
    declare(types, "Sentence", annotation, "filename", "sentenceId");
    declare(types, "Token", annotation, "filename pos", "tokenId sentId");
    Type timex =
        declare(
            types,
            "Timex3",
            annotation,
            "filename allTokIds timexId timexType timexValue foundByRule timexQuant timexFreq"
                + " timexMod emptyValue",
            "sentId firstTokId timexInstance");
    declare(
        types,
        "Timex3Interval",
        timex,
        "TimexValueEB TimexValueLB TimexValueEE TimexValueLE beginTimex endTimex",
        "");
    cas.commitTypeSystem();
    cas.initCASIndexes();
    cas.getIndexRepositoryMgr().commit();
    return cas.getCurrentView().getJCas();
  }

  private static Type declare(
      TypeSystemMgr types, String name, Type parent, String strings, String integers) {
    Type type = types.addType(PREFIX + name, parent);
    for (String feature : (strings + " " + integers).split(" ")) {
      boolean integer = List.of(integers.split(" ")).contains(feature);
      types.addFeature(
          feature, type, types.getType(integer ? CAS.TYPE_NAME_INTEGER : CAS.TYPE_NAME_STRING));
    }
    return type;
  }

  /** Initializes an annotator that finds these types of timex. */
  static void initialize(
      HeidelTime annotator,
      String language,
      String domain,
      List<String> types,
      boolean convertDurations)
      throws ResourceInitializationException {
    annotator.initialize(
        context(
            Map.of(
                "Language", language,
                "Type", domain,
                "Date", types.contains("DATE"),
                "Time", types.contains("TIME"),
                "Duration", types.contains("DURATION"),
                "Set", types.contains("SET"),
                "Temponym", types.contains("TEMPONYM"),
                "ConvertDurations", convertDurations)));
  }

  /** HeidelTime's annotators ask their context for nothing but parameters. */
  static UimaContext context(Map<String, Object> parameters) {
    return (UimaContext)
        Proxy.newProxyInstance(
            UimaContext.class.getClassLoader(),
            new Class<?>[] {UimaContext.class},
            (proxy, method, args) ->
                method.getName().equals("getConfigParameterValue")
                    ? parameters.get(args[0])
                    : null);
  }
}
