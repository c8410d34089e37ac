package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.heidelneural.uima.Structures.get;

import com.google.gson.Gson;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.uima.analysis_engine.AnalysisEngine;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.text.AnnotationFS;

/**
 * Runs the annotator for Python's tests and benchmark. Each JSON document on standard input is
 * answered with one line that lists start, end, type and value for each timex, in code points.
 */
final class JsonlDriver {
  private static final class Row {
    String text;
    String lang;
    String dct;
  }

  private JsonlDriver() {}

  public static void main(String[] arguments) throws Exception {
    Gson gson = new Gson();
    AnalysisEngine engine = Fixtures.annotator();
    CAS cas = engine.newCAS();
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      Row row = gson.fromJson(line, Row.class);
      cas.reset();
      cas.setDocumentText(row.text);
      cas.setDocumentLanguage(row.lang);
      Fixtures.mark(cas, Names.DCT, "", "value", row.dct);
      engine.process(cas);
      List<List<Object>> found = new ArrayList<>();
      for (AnnotationFS timex : Structures.select(cas, Names.TIMEX)) {
        int start = row.text.codePointCount(0, timex.getBegin());
        int end = row.text.codePointCount(0, timex.getEnd());
        found.add(List.of(start, end, get(timex, "timexType"), get(timex, "timexValue")));
      }
      System.out.println(gson.toJson(found));
    }
    engine.destroy();
  }
}
