package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.HeidelTime;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Map;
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
    return CasCreationUtils.createCas(types, null, null).getJCas();
  }

  /** Initializes an annotator with the defaults of HeidelTime's descriptor. */
  static <T extends HeidelTime> T initialize(
      T annotator, String language, String domain, boolean convertDurations)
      throws ResourceInitializationException {
    Map<String, Object> parameters =
        Map.of(
            "Language", language,
            "Type", domain,
            "Date", true,
            "Time", true,
            "Duration", true,
            "Set", true,
            "Temponym", false,
            "ConvertDurations", convertDurations);
    // HeidelTime asks its context for nothing but parameters.
    annotator.initialize(
        (UimaContext)
            Proxy.newProxyInstance(
                UimaContext.class.getClassLoader(),
                new Class<?>[] {UimaContext.class},
                (proxy, method, args) ->
                    method.getName().equals("getConfigParameterValue")
                        ? parameters.get(args[0])
                        : null));
    return annotator;
  }
}
