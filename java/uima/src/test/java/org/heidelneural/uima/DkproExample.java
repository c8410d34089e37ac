package org.heidelneural.uima;

import static org.apache.uima.fit.factory.AnalysisEngineFactory.createEngineDescription;
import static org.apache.uima.fit.factory.CollectionReaderFactory.createReaderDescription;

import org.apache.uima.fit.pipeline.SimplePipeline;
import org.dkpro.core.io.text.TextReader;
import org.dkpro.core.io.xmi.XmiWriter;
import org.dkpro.core.tokit.BreakIteratorSegmenter;

/** The example in docs/uima.md. */
final class DkproExample {
  private DkproExample() {}

  static void run(String input, String output) throws Exception {
    SimplePipeline.runPipeline(
        createReaderDescription(
            TextReader.class,
            TextReader.PARAM_SOURCE_LOCATION,
            input + "/*.txt",
            TextReader.PARAM_LANGUAGE,
            "en"),
        createEngineDescription(BreakIteratorSegmenter.class),
        createEngineDescription(
            HeidelNeural.class,
            HeidelNeural.PARAM_DCT_FROM,
            "%Y-%m-%d",
            HeidelNeural.PARAM_WRITE_DKPRO,
            true),
        createEngineDescription(XmiWriter.class, XmiWriter.PARAM_TARGET_LOCATION, output));
  }
}
