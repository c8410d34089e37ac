package de.unihd.dbs.heideltime.standalone;

import de.unihd.dbs.uima.types.heideltime.Dct;
import java.io.IOException;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import java.util.Map;
import org.apache.uima.UIMAException;
import org.apache.uima.UIMAFramework;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.jcas.JCas;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.XMLInputSource;
import org.apache.uima.util.XMLParser;
import org.heidelneural.uima.HeidelNeural;

/** The annotator, and one CAS with HeidelTime's types alone. */
final class Pipeline {
  private final AnalysisEngine engine;
  private final JCas jcas;

  Pipeline(Map<String, Object> parameters) throws IOException, UIMAException {
    XMLParser parser = UIMAFramework.getXMLParser();
    var types = parser.parseTypeSystemDescription(source("/org/heidelneural/type/HeidelTime.xml"));
    jcas = CasCreationUtils.createCas(types, null, null).getJCas();
    var annotator = parser.parseAnalysisEngineDescription(source("HeidelNeural.xml"));
    parameters.forEach(
        annotator.getMetaData().getConfigurationParameterSettings()::setParameterValue);
    engine = UIMAFramework.produceAnalysisEngine(annotator);
  }

  /** The result serves until the next call. A date is read in the JVM's zone, as in HeidelTime. */
  JCas tag(String text, Date creationTime) throws UIMAException {
    jcas.reset();
    jcas.setDocumentText(text);
    if (creationTime == null) {
      engine.process(jcas);
      return jcas;
    }
    String value = new SimpleDateFormat("yyyy.MM.dd'T'HH:mm", Locale.ROOT).format(creationTime);
    Dct dct = new Dct(jcas, 0, 0);
    // A Date has no other way to say that the clock time is unknown.
    dct.setValue(value.replace("T00:00", ""));
    dct.addToIndexes();
    engine.process(jcas);
    dct.setValue(value);
    return jcas;
  }

  void close() {
    engine.destroy();
  }

  private static XMLInputSource source(String name) throws IOException {
    return new XMLInputSource(HeidelNeural.class.getResource(name));
  }
}
