package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.uima.fit.factory.AnalysisEngineFactory.createEngine;
import static org.apache.uima.fit.factory.CollectionReaderFactory.createReader;
import static org.heidelneural.uima.Fixtures.list;
import static org.heidelneural.uima.Fixtures.mark;
import static org.heidelneural.uima.Fixtures.values;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.tudarmstadt.ukp.dkpro.core.api.metadata.type.DocumentMetaData;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.uima.UIMAFramework;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.impl.XmiCasDeserializer;
import org.apache.uima.collection.CollectionException;
import org.apache.uima.collection.CollectionReader;
import org.apache.uima.fit.factory.AggregateBuilder;
import org.apache.uima.fit.factory.AnalysisEngineFactory;
import org.apache.uima.fit.factory.CasFactory;
import org.apache.uima.resource.ResourceInitializationException;
import org.apache.uima.util.CasCreationUtils;
import org.apache.uima.util.XMLInputSource;
import org.dkpro.core.io.xmi.XmiWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DKPro Core 2 and uimaFIT, on UIMA 3. */
class DkproTest {
  private static final String TEXT = "😀 She arrived yesterday and will stay for 3 weeks.";
  private static final List<String> VALUES = List.of("yesterday|2022-03-14", "3 weeks|P3W");

  @TempDir private Path input;
  @TempDir private Path output;

  @Test
  void theDocumentedPipelineTagsFilesAndEndsPython() throws Exception {
    Files.writeString(input.resolve("2022-03-15.txt"), TEXT);
    Files.writeString(input.resolve("2020-03-01.txt"), "It rained yesterday.");
    DkproExample.run(input.toString(), output.toString());
    assertEquals(0, ProcessHandle.current().children().count());

    CAS cas = load("2022-03-15.txt.xmi");
    assertEquals(VALUES, values(cas));
    assertEquals(
        List.of("yesterday|DATE|2022-03-14"), list(cas, Names.DKPRO_DATE, "value", "identifier"));
    assertEquals(List.of("yesterday|2020-02-29"), values(load("2020-03-01.txt.xmi")));
  }

  @Test
  void entitiesThatRepeatATimexFollowIt() throws Exception {
    CAS cas = CasFactory.createCas();
    cas.setDocumentText(TEXT);
    for (String word : List.of("She", "yesterday")) {
      mark(cas, Names.TIMEX, word, "timexType", "DATE", "timexValue", "1999");
      mark(cas, Names.DKPRO_DATE, word, "identifier", "1999");
    }
    mark(cas, Names.DKPRO_DATE, "weeks", "identifier", "mine");
    Fixtures.annotate(cas, "Dct", "2022-03-15", "Spans", "neural");
    assertEquals(
        List.of("yesterday|2022-03-14", "weeks|mine"), list(cas, Names.DKPRO_DATE, "identifier"));
  }

  @Test
  void theDkproPresetNormalizesNamedEntities() throws Exception {
    CAS cas = CasFactory.createCas();
    cas.setDocumentText(TEXT);
    DocumentMetaData.create(cas).setDocumentUri("file:/data/news/a,%20b.txt");
    mark(cas, Names.DKPRO_DATE, "yesterday", "value", "I-DATE");
    Path table = input.resolve("dates.CSV");
    Files.writeString(table, "\uFEFFDate;File\r\n2022-03-15;news/a, b.txt\r\n");
    AnalysisEngine engine = Fixtures.annotator("TimexType", "dkpro", "DctFrom", table.toString());
    engine.process(CasFactory.createText("It rained."));
    // A new Python knows nothing of the table.
    for (ProcessHandle python : ProcessHandle.current().children().toArray(ProcessHandle[]::new)) {
      python.destroyForcibly();
      python.onExit().join();
    }
    engine.process(cas);
    engine.destroy();
    assertEquals(
        List.of("yesterday|I-DATE|2022-03-14"), list(cas, Names.DKPRO_DATE, "value", "identifier"));
    assertEquals(List.of(), values(cas));
  }

  @Test
  void theDocsShowThatPipeline() throws Exception {
    String page = Files.readString(Path.of("../../docs/uima.md"));
    String shown = page.split("```java\n")[1].split("```")[0];
    String run = Files.readString(Path.of("src/test/java/org/heidelneural/uima/DkproExample.java"));
    assertTrue(run.replaceAll("\\s", "").contains("{" + shown.replaceAll("\\s", "") + "}"));
  }

  @Test
  void javaAndPythonReadEachOthersXmiWithEmojiAndTwoViews() throws Exception {
    CAS cas = CasFactory.createCas();
    DocumentMetaData.create(cas).setDocumentId("two");
    cas.setDocumentText("👩‍👩‍👧 It rained today.");
    mark(cas, Names.DKPRO_FIELD, "", "key", "dct", "value", "2022-03-15");
    mark(cas, Names.DKPRO_TOKEN, "rained");
    CAS second = cas.createView("second");
    second.setDocumentText(TEXT);
    mark(second, Names.DKPRO_TOKEN, "arrived");

    AggregateBuilder mapped = new AggregateBuilder();
    mapped.add(
        AnalysisEngineFactory.createEngineDescription(HeidelNeural.class, "Duration", false),
        CAS.NAME_DEFAULT_SOFA,
        "second");
    AnalysisEngine engine = mapped.createAggregate();
    engine.process(cas);
    engine.destroy();
    assertEquals(List.of("yesterday|2022-03-14"), values(second));
    createEngine(XmiWriter.class, XmiWriter.PARAM_TARGET_LOCATION, input.toString()).process(cas);

    run("tag", input.toString(), "-o", output.toString(), "--view=second", "--spans=neural");
    CAS back = load("two.xmi");
    assertEquals(List.of(), values(back));
    assertEquals(List.of("rained"), list(back, Names.DKPRO_TOKEN));
    assertEquals(VALUES, values(back.getView("second")));
    assertEquals(List.of("arrived"), list(back.getView("second"), Names.DKPRO_TOKEN));
    assertEquals(
        List.of("yesterday|t1", "3 weeks|t2"),
        list(back.getView("second"), Names.TIMEX, "timexId"));
  }

  @Test
  void theReaderGivesDkproTypesAndGoesOnAfterABadDocument() throws Exception {
    Files.writeString(
        input.resolve("-all news.jsonl"),
        "{\"text\": 1}\n{\"id\": \"a\", \"dct\": \"2022-03-15\", \"text\": \"😀 Hallo. Gut.\"}\n");
    CollectionReader reader =
        createReader(
            SpacyReader.class,
            "Input",
            input.toString(),
            "Types",
            "dkpro",
            "Language",
            "german",
            "SpacyModel",
            "blank");
    CAS cas = CasFactory.createCas();
    var error = assertThrows(CollectionException.class, () -> reader.getNext(cas));
    assertTrue(error.getMessage().contains(".jsonl:1: the document has no"), error.getMessage());
    reader.getNext(cas);
    assertFalse(reader.hasNext());
    assertEquals(0, ProcessHandle.current().children().count());
    assertEquals("a", DocumentMetaData.get(cas).getDocumentId());
    assertEquals("de", cas.getDocumentLanguage());
    assertEquals("2022-03-15", new Metadata(cas).dct());
    assertEquals(List.of("😀 Hallo.", "Gut."), list(cas, Names.DKPRO_SENTENCE));
    assertEquals(List.of("😀", "Hallo", ".", "Gut", "."), list(cas, Names.DKPRO_TOKEN));
  }

  @Test
  void theReaderRefusesAMissingInputAtTheStart() {
    String missing = input.resolve("missing").toString();
    var error =
        assertThrows(
            ResourceInitializationException.class, () -> Fixtures.reader("Input", missing));
    assertTrue(Fixtures.messages(error).contains(missing), Fixtures.messages(error));
  }

  private static void run(String... arguments) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("heidelneural").redirectErrorStream(true);
    builder.command().addAll(List.of(arguments));
    Process process = builder.start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), said);
  }

  /** Loads an output strictly, with the type system file that was written beside it. */
  private CAS load(String name) throws Exception {
    var source = new XMLInputSource(output.resolve("TypeSystem.xml").toFile());
    var types = UIMAFramework.getXMLParser().parseTypeSystemDescription(source);
    CAS cas = CasCreationUtils.createCas(types, null, null);
    try (InputStream xmi = Files.newInputStream(output.resolve(name))) {
      XmiCasDeserializer.deserialize(xmi, cas);
    }
    return cas;
  }
}
