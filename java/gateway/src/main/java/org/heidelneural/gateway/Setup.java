package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.HeidelTime;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.uima.UIMAException;
import org.apache.uima.UIMAFramework;
import org.apache.uima.UimaContext;
import org.apache.uima.jcas.JCas;
import org.apache.uima.resource.ResourceInitializationException;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.XMLInputSource;

/** Makes what HeidelTime needs to run outside a UIMA pipeline. */
final class Setup {
  private static final String TYPE_SYSTEM = "/desc/type/HeidelTime_TypeSystem.xml";

  private Setup() {}

  static JCas newCas() throws IOException, UIMAException {
    TypeSystemDescription types =
        UIMAFramework.getXMLParser()
            .parseTypeSystemDescription(
                new XMLInputSource(HeidelTime.class.getResource(TYPE_SYSTEM)));
    // Anchoring resets the CAS for each CIR, and a reset clears the whole initial heap.
    Properties tuning = new Properties();
    tuning.setProperty(UIMAFramework.CAS_INITIAL_HEAP_SIZE, "1000");
    return CasCreationUtils.createCas(types, null, null, tuning).getJCas();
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
