package de.unihd.dbs.heideltime.standalone;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.uima.fit.factory.AnalysisEngineFactory.createEngine;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.tudarmstadt.ukp.dkpro.core.api.metadata.type.DocumentMetaData;
import de.unihd.dbs.heideltime.standalone.components.impl.TimeMLResultFormatter;
import de.unihd.dbs.heideltime.standalone.exceptions.DocumentCreationTimeMissingException;
import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.types.heideltime.Sentence;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import de.unihd.dbs.uima.types.heideltime.Timex3Interval;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.fit.factory.JCasFactory;
import org.apache.uima.fit.util.JCasUtil;
import org.apache.uima.jcas.JCas;
import org.heidelneural.type.TimexDetails;
import org.heidelneural.uima.HeidelNeural;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Code that was written for HeidelTime's class and JCas types, on UIMA 3. */
class HeidelTimeStandaloneTest {
  private static final Date DCT = new GregorianCalendar(2022, Calendar.MARCH, 15).getTime();
  private static final String TEXT = "😀 <A & B> met yesterday.\r\nIt ran from 1990 to 1995.";

  /** Keeps one Python process alive for all. */
  private static HeidelTimeStandalone news;

  @BeforeAll
  static void start() {
    news =
        new HeidelTimeStandalone(
            Language.ENGLISH,
            DocumentType.NEWS,
            OutputType.TIMEML,
            null,
            POSTagger.TREETAGGER,
            true);
  }

  @AfterAll
  static void stop() {
    news.close();
    assertEquals(0, ProcessHandle.current().children().count());
  }

  @Test
  void theClassReturnsWhatTheCommandPrints(@TempDir Path folder) throws Exception {
    String file = Files.writeString(folder.resolve("in.txt"), TEXT).toString();
    String[] command = {
      "heidelneural", "standalone", file, "-t", "news", "-dct", "2022-03-15", "-it"
    };
    String printed =
        new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8);
    assertTrue(
        printed.contains("&amp; B&gt; met <TIMEX3 ") && printed.contains("<TIMEX3INTERVAL "),
        printed);
    assertEquals(printed, news.process(TEXT, DCT) + "\n");
    String raw = news.process(TEXT, DCT, new TimeMLResultFormatter(false));
    assertTrue(raw.replaceAll("</?TIMEX3[^>]*>", "").endsWith("\n" + TEXT + "\n</TimeML>\n"), raw);
  }

  @Test
  void aFormatterOfOnesOwnGetsJcasClassesAndSentences() throws Exception {
    String found =
        news.process(
            TEXT,
            DCT,
            jcas -> {
              Timex3 first = JCasUtil.select(jcas, Timex3.class).iterator().next();
              Timex3Interval range = JCasUtil.selectByIndex(jcas, Timex3Interval.class, -1);
              int sentences = JCasUtil.select(jcas, Sentence.class).size();
              return first.getTimexValue()
                  + " "
                  + range.getTimexValueLE()
                  + " "
                  + range.getSentId()
                  + "/"
                  + sentences;
            });
    assertEquals("2022-03-14 1995-12-31T23:59:59 2/2", found);
  }

  @Test
  void settersAndTheConfigurationCount(@TempDir Path folder) throws Exception {
    Path config = Files.writeString(folder.resolve("config.props"), "considerDuration = false \n");
    try (HeidelTimeStandalone tagger = new HeidelTimeStandalone()) {
      tagger.initialize(Language.GERMAN, DocumentType.NEWS, OutputType.XMI, config.toString());
      assertThrows(DocumentCreationTimeMissingException.class, () -> tagger.process("Gestern."));
      tagger.setDocumentType(DocumentType.NARRATIVES);
      String xmi = tagger.process("Sie kam am 3. Mai 1999 und blieb zwei Jahre.");
      assertTrue(xmi.contains("timexValue=\"1999-05-03\"") && !xmi.contains("P2Y"), xmi);
      tagger.setLanguage(Language.getLanguageFromString("klingonese"));
      var error = assertThrows(IllegalStateException.class, () -> tagger.process("Gestern."));
      assertTrue(error.getMessage().contains("unknown language 'klingonese'"), error.getMessage());
    } finally {
      Config.setProps(null);
    }
  }

  @Test
  void jcasUtilSelectsTimexesAndDetailsBesideDkprosTypes() throws Exception {
    JCas jcas = JCasFactory.createJCas();
    DocumentMetaData.create(jcas).setDocumentTitle("Minutes of 15 March 2022");
    jcas.setDocumentText("It rained yesterday.");
    AnalysisEngine engine =
        createEngine(HeidelNeural.class, "DctFrom", "DocumentMetaData:documentTitle~%d %B %Y");
    engine.process(jcas);
    engine.destroy();
    Timex3 timex = JCasUtil.selectSingle(jcas, Timex3.class);
    TimexDetails details = JCasUtil.selectSingle(jcas, TimexDetails.class);
    assertEquals("2022-03-14", timex.getTimexValue());
    assertEquals("UNDEF-last-day", details.getCir());
    assertSame(timex, details.getTimex());
  }
}
