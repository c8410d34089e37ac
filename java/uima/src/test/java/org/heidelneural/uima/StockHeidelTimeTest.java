package org.heidelneural.uima;

import static org.heidelneural.uima.Fixtures.list;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.uima.UIMAFramework;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.cas.CAS;
import org.apache.uima.collection.CollectionReader;
import org.apache.uima.util.CasCreationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on UIMA 2.8, with stock HeidelTime and its JCas classes in the same JVM. */
class StockHeidelTimeTest {
  private static final String[] KEPT = {
    "timexId", "timexType", "timexMod", "timexQuant", "timexFreq", "foundByRule", "allTokIds"
  };

  @Test
  void theReaderFeedsHeidelTimeAndTheAnnotatorReplacesOnlyItsValues(@TempDir Path folder)
      throws Exception {
    Files.writeString(
        folder.resolve("2021-01-01.txt"), "😀 She came this week and stays for about 3 days.");
    CollectionReader reader =
        Fixtures.reader(
            "Input",
            folder.toString(),
            "Language",
            "en",
            "DctFrom",
            "%Y-%m-%d",
            "SpacyModel",
            "blank");
    AnalysisEngine stock =
        UIMAFramework.produceAnalysisEngine(Fixtures.describe("/desc/annotator/HeidelTime.xml"));
    AnalysisEngine ours = Fixtures.annotator("Spans", "existing");
    CAS cas =
        CasCreationUtils.createCas(
            List.of(reader.getMetaData(), stock.getMetaData(), ours.getMetaData()));

    reader.getNext(cas);
    reader.destroy();
    stock.process(cas);
    assertEquals(List.of("this week|2021-W53", "about 3 days|P3D"), Fixtures.values(cas));
    List<String> before = list(cas, Names.TIMEX, KEPT);

    ours.process(cas);
    ours.destroy();
    assertEquals(List.of("this week|2020-W53", "about 3 days|P3D"), Fixtures.values(cas));
    assertEquals(before, list(cas, Names.TIMEX, KEPT));
    assertEquals("this week|2021-W53", list(cas, Names.DETAILS, "replacedValue").get(0));
  }
}
