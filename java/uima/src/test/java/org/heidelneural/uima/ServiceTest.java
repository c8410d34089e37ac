package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.heidelneural.uima.Fixtures.annotate;
import static org.heidelneural.uima.Fixtures.annotator;
import static org.heidelneural.uima.Fixtures.values;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.analysis_engine.AnalysisEngineProcessException;
import org.apache.uima.cas.CAS;
import org.apache.uima.resource.ResourceInitializationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The life of the Python side. */
class ServiceTest {
  @TempDir private Path folder;

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aProcessThatHangsOrDiesIsReplacedAndNoneIsLeftBehind() throws Exception {
    CAS cas = Fixtures.cas("en", "2022-03-15", "She arrived yesterday.");
    AnalysisEngine engine = annotator();
    AnalysisEngine hasty = annotator("Timeout", 4);
    signal("STOP");
    var error = assertThrows(AnalysisEngineProcessException.class, () -> hasty.process(cas));
    assertTrue(error.getMessage().contains("no answer in 4 s"), error.getMessage());
    hasty.destroy();
    assertEquals(List.of(), descendants());

    annotator().destroy();
    List<ProcessHandle> killed = descendants();
    signal("KILL");
    for (ProcessHandle each : killed) {
      each.onExit().get(60, SECONDS);
    }

    engine.process(cas);
    assertEquals(List.of("yesterday|2022-03-14"), values(cas));
    List<ProcessHandle> last = descendants();
    assertEquals(2, last.size(), "Python and its gateway");
    engine.destroy();
    assertFalse(last.stream().anyMatch(ProcessHandle::isAlive));
  }

  @Test
  void aProcessThatCannotStartGivesItsMessage() {
    String message = refusal("Model", folder.toString());
    assertTrue(
        message.contains("Python did not start: " + folder + ": no model is there"), message);
    assertEquals(List.of(), descendants());
  }

  @Test
  void aRunningServiceIsUsedByItsUrlAndToken() throws Exception {
    List<String> command = List.of("heidelneural", "serve", "--port=0", "--until-eof");
    Child service = new Child(command, Map.of("HEIDELNEURAL_TOKEN", "sesame"), System.err::println);
    try (Warnings warnings = new Warnings()) {
      String line = new BufferedReader(new InputStreamReader(service.output(), UTF_8)).readLine();
      String url = line.substring(line.indexOf("http"));
      CAS cas = Fixtures.cas("en", null, "She arrived yesterday.");
      annotate(cas, "Url", url + "/", "Token", "sesame", "Dct", "2022-03-15", "Model", "other");
      assertEquals(List.of("yesterday|2022-03-14"), values(cas));
      assertEquals(1, warnings.about("Model is ignored"));
      assertTrue(refusal("Url", url, "Token", "barley").contains("the token is missing or wrong"));
      assertTrue(refusal("Url", url + "/other", "Token", "sesame").contains("status 404"));
      assertTrue(service.isAlive());
    } finally {
      service.end();
    }
  }

  @Test
  void aSilentServiceIsGivenUp() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String message = refusal("Url", "http://127.0.0.1:" + silent.getLocalPort(), "Timeout", 1);
      assertTrue(message.contains("gave no answer"), message);
    }
  }

  @Test
  void ownRulesGiveTimexesAndTemponyms() throws Exception {
    write(
        "rules/resources_rules_daterules.txt",
        "RULENAME=\"own\",EXTRACTION=\"yestreen\",NORM_VALUE=\"UNDEF-last-day\"");
    write(
        "rules/resources_rules_temponymrules.txt",
        "RULENAME=\"fair\",EXTRACTION=\"Fair\","
            + "NORM_VALUE=\"[1851-05-01, 1851-05-01, 1851-10-15, 1851-10-15]\"");
    write("repattern/resources_repattern_reUnused.txt", "a");
    write("normalization/resources_normalization_normUnused.txt", "\"a\",\"1\"");
    CAS cas = Fixtures.cas("en", "2022-03-15", "Fair yestreen");
    Fixtures.mark(cas, Names.SENTENCE, "Fair yestreen");
    Fixtures.mark(cas, Names.TOKEN, "Fair");
    Fixtures.mark(cas, Names.TOKEN, "yestreen");
    AnalysisEngine engine =
        annotator(
            "Rules",
            folder.toString(),
            "Spans",
            "heideltime",
            "Normalizer",
            "heideltime",
            "Temponym",
            true);
    try {
      engine.process(cas);
      engine.process(cas);
    } finally {
      engine.destroy();
    }
    assertEquals(List.of("Fair|1851-10-15", "yestreen|2022-03-14"), values(cas));
    assertEquals(
        List.of("Fair|TEMPONYM|1851-05-01"),
        Fixtures.list(cas, Names.INTERVAL, "timexType", "TimexValueEB"));
  }

  private void write(String name, String line) throws Exception {
    Path file = folder.resolve("english").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, line + "\n");
  }

  private static void signal(String name) throws Exception {
    long python = ProcessHandle.current().children().findAny().orElseThrow().pid();
    new ProcessBuilder("sh", "-c", "kill -" + name + " " + python).start().waitFor();
  }

  private static String refusal(Object... parameters) {
    return Fixtures.messages(
        assertThrows(ResourceInitializationException.class, () -> annotator(parameters)));
  }

  private static List<ProcessHandle> descendants() {
    return ProcessHandle.current().descendants().collect(Collectors.toList());
  }
}
