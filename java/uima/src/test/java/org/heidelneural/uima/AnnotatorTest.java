package org.heidelneural.uima;

import static org.heidelneural.uima.Fixtures.annotate;
import static org.heidelneural.uima.Fixtures.annotator;
import static org.heidelneural.uima.Fixtures.cas;
import static org.heidelneural.uima.Fixtures.list;
import static org.heidelneural.uima.Fixtures.mark;
import static org.heidelneural.uima.Fixtures.values;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.uima.UIMAFramework;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.analysis_engine.AnalysisEngineProcessException;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.text.AnnotationFS;
import org.apache.uima.resource.ResourceInitializationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The annotator from its descriptor. These tests run on UIMA 3 and again on UIMA 2.8. */
class AnnotatorTest {
  private static final String DCT = "2022-03-15";
  private static final String TEXT = "😀 She arrived yesterday and will stay for 3 weeks.";
  private static final List<String> VALUES = List.of("yesterday|2022-03-14", "3 weeks|P3W");

  /** Keeps one Python process alive for all the annotators of this class. */
  private static AnalysisEngine shared;

  @BeforeAll
  static void start() throws Exception {
    shared = annotator();
  }

  @AfterAll
  static void stop() {
    shared.destroy();
  }

  @Test
  void runsOnTheUimaThatTheBuildAsksFor() {
    assertEquals(System.getProperty("uima.major"), "" + UIMAFramework.getMajorVersion());
  }

  @Test
  void tagsBareTextAndLeavesNoFeatureNull() throws Exception {
    CAS cas = cas(null, "2022.03.15", TEXT);
    shared.process(cas);
    assertEquals(VALUES, values(cas));
    assertEquals(
        List.of("yesterday|t1|DATE|heidelneural-relative", "3 weeks|t2|DURATION|heidelneural"),
        list(cas, Names.TIMEX, "timexId", "timexType", "foundByRule"));
    assertEquals(
        "yesterday||||||",
        list(
                cas,
                Names.TIMEX,
                "timexMod",
                "timexQuant",
                "timexFreq",
                "emptyValue",
                "filename",
                "allTokIds")
            .get(0));
    assertEquals(
        "yesterday|UNDEF-last-day|2022-03-15|null",
        list(cas, Names.DETAILS, "cir", "anchor", "replacedValue").get(0));
  }

  @Test
  void runsInAnAggregateThatImportsItByName() throws Exception {
    AnalysisEngine aggregate =
        UIMAFramework.produceAnalysisEngine(Fixtures.describe("Aggregate.xml"));
    CAS cas = aggregate.newCAS();
    cas.setDocumentText(TEXT);
    mark(cas, Names.DCT, "", "value", DCT);
    aggregate.process(cas);
    aggregate.destroy();
    assertEquals(VALUES, values(cas));
  }

  @Test
  void tiesTimexesToHeidelTimesSentencesAndTokens() throws Exception {
    CAS cas = cas("en", DCT, "She will stay for 3 weeks.");
    mark(cas, Names.SENTENCE, cas.getDocumentText(), "sentenceId", 4, "filename", "a.txt");
    int id = 10;
    for (String word : List.of("for", "3", "weeks", ".")) {
      mark(cas, Names.TOKEN, word, "tokenId", id++);
    }
    shared.process(cas);
    assertEquals(
        List.of("3 weeks|4|a.txt|11|BEGIN<-->11<-->12"),
        list(cas, Names.TIMEX, "sentId", "filename", "firstTokId", "allTokIds"));
  }

  @Test
  void renewsGivenSpansAndAddsNothingTheSecondTime() throws Exception {
    CAS cas = cas("en", DCT, TEXT);
    mark(cas, Names.TIMEX, "yesterday", "timexType", "DATE", "timexValue", "old", "timexId", "t7");
    shared.process(cas);
    shared.process(cas);
    assertEquals(
        List.of("yesterday|t7|2022-03-14"), list(cas, Names.TIMEX, "timexId", "timexValue"));
    assertEquals(List.of("yesterday|old"), list(cas, Names.DETAILS, "replacedValue"));
  }

  @Test
  @SuppressWarnings("unchecked") // UIMA makes arrays of a raw type.
  void replacesSpansButKeepsTemponymsAndWhatIsReferredTo() throws Exception {
    CAS cas = cas("en", DCT, TEXT);
    mark(cas, Names.TIMEX, "She", "timexValue", "wrong");
    mark(cas, Names.INTERVAL, "arrived", "timexType", "TEMPONYM", "timexValue", "1815");
    AnnotationFS linked = mark(cas, Names.TIMEX, "will", "timexValue", "linked");
    AnnotationFS link = mark(cas, Fixtures.LINK, "will");
    var targets = cas.createArrayFS(1);
    targets.set(0, linked);
    link.setFeatureValue(link.getType().getFeatureByBaseName("to"), targets);
    annotate(cas, "Spans", "neural");
    assertEquals(List.of("arrived|1815", VALUES.get(0), "will|linked", VALUES.get(1)), values(cas));
    assertEquals("arrived|null", list(cas, Names.TIMEX, "timexId").get(0));
  }

  @Test
  void leavesOutTheTypesThatAreSwitchedOff() throws Exception {
    CAS cas = cas("en", DCT, TEXT);
    annotate(cas, "Date", false, "Time", true);
    assertEquals(List.of("3 weeks|P3W"), values(cas));
  }

  @Test
  void takesTheDocumentsDctUnlessItIsOverridden() throws Exception {
    CAS cas = cas("en", DCT, "She arrived yesterday.");
    mark(cas, Fixtures.ARTICLE, "", "day", "1999-01-01");
    annotate(cas, "Dct", "2020-03-01", "DctFrom", "Article:day");
    assertEquals(List.of("yesterday|2022-03-14"), values(cas));
    annotate(cas, "Dct", "2020-03-01", "Override", "dct");
    assertEquals(List.of("yesterday|2020-02-29"), values(cas));
    annotate(cas, "DctFrom", "Article:day", "Override", "language, dct");
    assertEquals(List.of("yesterday|1998-12-31"), values(cas));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Article:dateDay,dateMonth,dateYear",
        "Article:timestamp",
        "Article:day~%d. %B %Y",
        "(?<day>\\d\\d) %m %Y",
        "%Y/%m/%d"
      })
  void takesTheDctAndLanguageFromWhereTheCorpusKeepsThem(String source) throws Exception {
    CAS cas = cas(null, null, "Sie kam gestern an.");
    mark(cas, Names.SOURCE, "", "uri", "file:/news/2022/03/15/15%2003%202022.txt");
    AnnotationFS article = mark(cas, Fixtures.ARTICLE, "", "day", "Sitzung vom 15. März 2022");
    Map.of("dateDay", 15, "dateMonth", 3, "dateYear", 2022, "timestamp", 1647345600000L)
        .forEach((name, value) -> Structures.set(article, name, value));
    Structures.set(article, "tongue", "de");
    annotate(cas, "DctFrom", source, "LanguageFrom", "Article:tongue");
    assertEquals(List.of("gestern|2022-03-14"), values(cas));
    assertEquals("de", new Metadata(cas).supplied(Metadata.LANGUAGE));
  }

  @Test
  void readsAndWritesATypeOfOnesOwn() throws Exception {
    CAS cas = cas("en", DCT, TEXT);
    mark(cas, Fixtures.OWN, "arrived", "timex3Class", "PREPOSTEXP", "value", "no_value");
    mark(cas, Fixtures.OWN, "yesterday", "timex3Class", "Date", "value", "1999");
    mark(cas, Fixtures.OWN, "stay", "timex3Class", "DATE");
    String features = "value=value,type=timex3Class,confidence=score";
    annotate(cas, "TimexType", "TIMEX3", "Features", features, "Spans", "neural");
    annotate(cas, "TimexType", Fixtures.OWN);
    assertEquals(
        List.of("arrived|PREPOSTEXP|no_value", "yesterday|Date|2022-03-14", "3 weeks|DURATION|P3W"),
        list(cas, Fixtures.OWN, "timex3Class", "value"));
    assertTrue(list(cas, Fixtures.OWN, "score").get(2).matches("3 weeks\\|(0\\.[1-9].*|1\\.0)"));
    assertEquals(List.of(), values(cas));
  }

  @Test
  void tagsTheNamedViewWithTheInitialViewsMetadata() throws Exception {
    CAS cas = cas("en", DCT, "It rained today.");
    cas.createView("clean").setDocumentText(TEXT);
    annotate(cas, "View", "clean");
    assertEquals(VALUES, values(cas.getView("clean")));
    assertEquals(List.of(), values(cas));
  }

  @Test
  void anchorsEachSegmentApart() throws Exception {
    String second = "He left two days later.";
    CAS cas = cas("en", null, "😀😀 She came on 3 May 1999. " + second);
    annotate(cas, "Type", "narratives");
    assertEquals("two days later|1999-05-05", values(cas).get(1));
    mark(cas, Fixtures.ARTICLE, second);
    annotate(cas, "Type", "narratives", "SegmentType", "Article", "Spans", "neural");
    assertEquals("two days later|XXXX-XX-XX", values(cas).get(1));
  }

  @Test
  void addsIntervalsOnceAndLetsLanguageWinOverTheDocument() throws Exception {
    CAS cas = cas("fr", DCT, "😀 Von 1990 bis 1995 und im Jahr 2001");
    mark(cas, Names.SENTENCE, cas.getDocumentText());
    for (String word : cas.getDocumentText().split(" ")) {
      mark(cas, Names.TOKEN, word);
    }
    for (int run = 0; run < 2; run++) {
      annotate(
          cas,
          "Language",
          "german",
          "Spans",
          "heideltime",
          "Normalizer",
          "heideltime",
          "Intervals",
          true);
      assertEquals(
          List.of(
              "1990 bis 1995|1990-01-01T00:00:00|1995-12-31T23:59:59|t1|t2",
              "Jahr 2001|2001-01-01T00:00:00|2001-12-31T23:59:59|t3|t3"),
          list(cas, Names.INTERVAL, "TimexValueEB", "TimexValueLE", "beginTimex", "endTimex"));
    }
  }

  @Test
  void remembersItsParametersAndLetsLaterOnesWin() throws Exception {
    CAS cas = cas(null, null, "She arrived yesterday.");
    annotate(cas, "Dct", DCT);
    annotate(cas, "Spans", "neural");
    assertEquals(List.of("yesterday|2022-03-14"), values(cas));
    annotate(cas, "Dct", "2020-03-01");
    assertEquals(List.of("yesterday|2020-02-29"), values(cas));
    assertEquals(
        List.of("|heidelneural.dct|2020-03-01"), list(cas, Names.DKPRO_FIELD, "key", "value"));
  }

  @Test
  void keepsAnOldValueThatKnowsMore() throws Exception {
    CAS cas = cas("en", null, "She arrived yesterday.");
    mark(cas, Names.TIMEX, "yesterday", "timexType", "DATE", "timexValue", "1999-05-03");
    try (Warnings warnings = new Warnings()) {
      annotate(cas);
      assertEquals(1, warnings.about("Type to narratives"));
    }
    assertEquals(List.of("yesterday|1999-05-03"), values(cas));
  }

  @Test
  void oldIntervalsFollowTheirDates() throws Exception {
    CAS cas = cas("en", DCT, TEXT);
    mark(cas, Names.TIMEX, "yesterday", "timexType", "DATE", "timexValue", "1999", "timexId", "t1");
    mark(cas, Names.INTERVAL, "yesterday", "timexValue", "1999", "beginTimex", "t1");
    shared.process(cas);
    assertEquals(
        List.of("yesterday|2022-03-14|2022-03-14T23:59:59"),
        list(cas, Names.INTERVAL, "timexValue", "TimexValueLE"));
  }

  @Test
  void writesTheEndsOfARange() throws Exception {
    CAS cas = cas("en", DCT, "It rained from 1990 to 1995.");
    shared.process(cas);
    assertEquals(
        List.of("1990|1990|1995|null", "1995|1990|1995|null"),
        list(cas, Names.DETAILS, "begin_point", "end_point", "zone"));
  }

  @Test
  void takesTermsAndWarnsOfUnusedRules(@TempDir Path folder) throws Exception {
    Path terms = Files.writeString(folder.resolve("terms.csv"), "yestreen,last-day\ntoday,\n");
    for (String kind : List.of("rules", "repattern", "normalization")) {
      Path files = Files.createDirectory(folder.resolve(kind));
      Files.createFile(files.resolve("resources_" + kind + "_none.txt"));
    }
    CAS cas = cas("en", "03/04/2021", "She came yestreen, not today.");
    try (Warnings warnings = new Warnings()) {
      annotate(cas, "Terms", terms.toString(), "Rules", folder.toString(), "DctFormat", "%d/%m/%Y");
      assertEquals(1, warnings.about("Rules finds nothing"));
    }
    assertEquals(List.of("yestreen|2021-04-02"), values(cas));
  }

  @Test
  void warnsOfWhatItCannotHonourAndKeepsTheLocale() throws Exception {
    Locale before = Locale.getDefault();
    try (Warnings warnings = new Warnings()) {
      AnalysisEngine engine = annotator("locale", "de_CH", "Debugging", true);
      CAS cas = cas("en", null, "She arrived yesterday.");
      engine.process(cas);
      engine.process(cas);
      engine.destroy();
      assertEquals(List.of("yesterday|XXXX-XX-XX"), values(cas));
      assertEquals(1, warnings.about("locale is ignored"));
      assertEquals(1, warnings.about("Debugging is ignored"));
      assertEquals(1, warnings.about("Set Dct or DctFrom"));
    }
    assertEquals(before, Locale.getDefault());
  }

  @ParameterizedTest
  @CsvSource({
    "Type, poetry, unknown domain 'poetry'",
    "Language, no&such=one, unknown language 'no&such=one'",
    "Spans, all, unknown spans 'all'",
    "Dct, 2022-02-30, impossible",
    "Override, text, Override cannot be text",
    "DctFrom, %Y-%m, DctFrom %Y-%m names no full date",
    "LanguageFrom, missing.csv, cannot be read",
    "Features, value=value, Add TimexType",
    "Url, 127.0.0.1, Url cannot be",
    "Executable, no-such-command, set Executable"
  })
  void refusesAWrongParameterAtTheStart(String name, String value, String cause) {
    var error = assertThrows(ResourceInitializationException.class, () -> annotator(name, value));
    assertTrue(Fixtures.messages(error).contains(cause), Fixtures.messages(error));
  }

  @ParameterizedTest
  @CsvSource({
    "03/04/2021, Spans, auto, a.txt: the creation date 03/04/2021 is ambiguous",
    "2021-03-04, View, clean, Set View to one of: _InitialView",
    "2021-03-04, SegmentType, Page, the CAS has no type Page",
    ", DctFrom, Article:date, has no feature date",
    ", TimexType, TIMEX4, no type TIMEX4. Give one of:",
    ", TimexType, duui, lacks org.texttechnologylab.annotation.type.Time"
  })
  void failsOneDocumentWithItsCause(String dct, String name, String value, String cause)
      throws Exception {
    CAS cas = cas("en", dct, TEXT);
    mark(cas, Names.SOURCE, "", "uri", "a.txt");
    var error =
        assertThrows(AnalysisEngineProcessException.class, () -> annotate(cas, name, value));
    assertTrue(error.getMessage().contains(cause), Fixtures.messages(error));
    assertEquals(List.of(), values(cas));
  }

  @Test
  void instancesInSeveralThreadsShareOneProcessAndNeverMix() throws Exception {
    List<Callable<List<String>>> jobs = new ArrayList<>();
    for (int year = 2000; year < 2004; year++) {
      CAS cas = cas("en", null, TEXT);
      String dct = year + "-03-15";
      jobs.add(
          () -> {
            AnalysisEngine engine = annotator("Dct", dct);
            List<String> found = new ArrayList<>();
            for (int i = 0; i < 5; i++) {
              engine.process(cas);
              found.add(values(cas).get(0));
            }
            assertEquals(1, ProcessHandle.current().children().count());
            engine.destroy();
            return found;
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(jobs.size());
    int year = 2000;
    for (Future<List<String>> found : threads.invokeAll(jobs)) {
      assertEquals(Collections.nCopies(5, "yesterday|" + year++ + "-03-14"), found.get());
    }
    threads.shutdown();
  }
}
