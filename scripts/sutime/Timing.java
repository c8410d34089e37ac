import edu.stanford.nlp.ling.CoreAnnotations.DocDateAnnotation;
import edu.stanford.nlp.pipeline.Annotation;
import edu.stanford.nlp.pipeline.StanfordCoreNLP;
import edu.stanford.nlp.time.TimeAnnotations.TimexAnnotations;
import edu.stanford.nlp.time.TimeAnnotator;
import edu.stanford.nlp.util.PropertiesUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * Prints SUTime's CPU seconds on the second half of some documents, and the timexes that it found.
 * Each argument is a file with a DCT on its first line. Tokens and tags are made beforehand.
 */
public final class Timing {
  public static void main(String[] files) throws IOException {
    var reader = new StanfordCoreNLP(PropertiesUtils.asProperties("annotators", "tokenize,pos"));
    List<Annotation> documents = new ArrayList<>();
    for (String file : files) {
      String[] parts = Files.readString(Path.of(file)).split("\n", 2);
      Annotation document = reader.process(parts[1]);
      document.set(DocDateAnnotation.class, parts[0]);
      documents.add(document);
    }
    TimeAnnotator sutime = new TimeAnnotator("sutime", new Properties());
    documents.subList(0, files.length / 2).forEach(sutime::annotate);
    long before = milliseconds();
    int found = 0;
    for (Annotation document : documents.subList(files.length / 2, files.length)) {
      sutime.annotate(document);
      found += document.get(TimexAnnotations.class).size();
    }
    System.out.println((milliseconds() - before) / 1000.0 + " " + found);
  }

  private static long milliseconds() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }
}
