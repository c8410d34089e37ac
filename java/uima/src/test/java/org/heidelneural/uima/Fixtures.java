package org.heidelneural.uima;

import static org.heidelneural.uima.Structures.get;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.uima.UIMAFramework;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.analysis_engine.AnalysisEngineDescription;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.text.AnnotationFS;
import org.apache.uima.collection.CollectionReader;
import org.apache.uima.resource.ResourceCreationSpecifier;
import org.apache.uima.resource.metadata.TypeSystemDescription;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.XMLInputSource;

/** Makes components from their descriptors, and CASes for them, on UIMA 2 and 3 alike. */
final class Fixtures {
  static final String ARTICLE = "org.example.Article";
  static final String OWN = "webanno.custom.TIMEX3";
  static final String LINK = "org.example.Link";

  private Fixtures() {}

  /** Parses a descriptor on the classpath, and sets parameters given as names and values. */
  static ResourceCreationSpecifier describe(String descriptor, Object... parameters)
      throws Exception {
    var source = new XMLInputSource(Fixtures.class.getResource(descriptor));
    var description = (ResourceCreationSpecifier) UIMAFramework.getXMLParser().parse(source);
    var settings = description.getMetaData().getConfigurationParameterSettings();
    for (int i = 0; i < parameters.length; i += 2) {
      settings.setParameterValue((String) parameters[i], parameters[i + 1]);
    }
    return description;
  }

  static AnalysisEngine annotator(Object... parameters) throws Exception {
    return UIMAFramework.produceAnalysisEngine(describe("HeidelNeural.xml", parameters));
  }

  static CollectionReader reader(Object... parameters) throws Exception {
    return UIMAFramework.produceCollectionReader(describe("SpacyReader.xml", parameters));
  }

  static void annotate(CAS cas, Object... parameters) throws Exception {
    AnalysisEngine engine = annotator(parameters);
    try {
      engine.process(cas);
    } finally {
      engine.destroy();
    }
  }

  /** Makes a CAS with the descriptor's types, and some that a user might have. */
  static CAS emptyCas() throws Exception {
    var description = (AnalysisEngineDescription) describe("HeidelNeural.xml");
    TypeSystemDescription types = description.getAnalysisEngineMetaData().getTypeSystem();
    var article = types.addType(ARTICLE, "", CAS.TYPE_NAME_ANNOTATION);
    List.of("day", "tongue").forEach(name -> article.addFeature(name, "", "uima.cas.String"));
    List.of("dateDay", "dateMonth", "dateYear")
        .forEach(name -> article.addFeature(name, "", "uima.cas.Integer"));
    article.addFeature("timestamp", "", "uima.cas.Long");
    var own = types.addType(OWN, "", CAS.TYPE_NAME_ANNOTATION);
    List.of("value", "timex3Class").forEach(name -> own.addFeature(name, "", "uima.cas.String"));
    own.addFeature("score", "", "uima.cas.Float");
    types.addType(LINK, "", CAS.TYPE_NAME_ANNOTATION).addFeature("to", "", "uima.cas.FSArray");
    return CasCreationUtils.createCas(description);
  }

  static CAS cas(String language, String dct, String text) throws Exception {
    CAS cas = emptyCas();
    cas.setDocumentText(text);
    if (language != null) {
      cas.setDocumentLanguage(language);
    }
    if (dct != null) {
      mark(cas, Names.DCT, "", "value", dct);
    }
    return cas;
  }

  /** Annotates the first occurrence of a phrase, with features given as names and values. */
  static AnnotationFS mark(CAS view, String type, String phrase, Object... features) {
    int begin = view.getDocumentText().indexOf(phrase);
    AnnotationFS annotation = Structures.add(view, type, begin, begin + phrase.length());
    for (int i = 0; i < features.length; i += 2) {
      Structures.set(annotation, (String) features[i], features[i + 1]);
    }
    return annotation;
  }

  /** Lists the annotations of a type as {@code covered text|feature|feature}. */
  static List<String> list(CAS view, String type, String... features) {
    return Structures.select(view, type).stream()
        .map(
            each -> {
              StringBuilder line = new StringBuilder(each.getCoveredText());
              List.of(features).forEach(name -> line.append('|').append(get(each, name)));
              return line.toString();
            })
        .collect(Collectors.toList());
  }

  static List<String> values(CAS view) {
    return list(view, Names.TIMEX, "timexValue");
  }

  /** Joins the messages of an exception and its causes. */
  static String messages(Throwable error) {
    return error == null ? "" : error.getMessage() + "\n" + messages(error.getCause());
  }
}
