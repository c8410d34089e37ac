package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.impl.XmiCasDeserializer;
import org.apache.uima.collection.CollectionException;
import org.apache.uima.collection.CollectionReader_ImplBase;
import org.apache.uima.resource.ResourceInitializationException;
import org.apache.uima.util.Level;
import org.apache.uima.util.Progress;
import org.apache.uima.util.ProgressImpl;
import org.xml.sax.SAXException;

/**
 * Reads text, TimeML or JSONL into CASes with spaCy's sentences, tokens and tags, the language and
 * the creation time. A bad document fails its own {@code getNext}, and the next one can be read.
 */
public class SpacyReader extends CollectionReader_ImplBase {
  /** A file, a ZIP archive, or a folder that is searched recursively. */
  public static final String PARAM_INPUT = "Input";

  /** The types of sentences, tokens and creation time: heideltime (default) or dkpro. */
  public static final String PARAM_TYPES = "Types";

  /** An ISO code or HeidelTime's name, for documents that name no language. */
  public static final String PARAM_LANGUAGE = "Language";

  /** The domain of documents that name none. */
  public static final String PARAM_TYPE = "Type";

  /** The creation time of documents that have none. */
  public static final String PARAM_DCT = "Dct";

  /** Where creation times are: {@code json:KEY}, a CSV file, or a pattern on id or file name. */
  public static final String PARAM_DCT_FROM = "DctFrom";

  /** Where languages are: {@code json:KEY}, a CSV file, or a pattern on id or file name. */
  public static final String PARAM_LANGUAGE_FROM = "LanguageFrom";

  /** The spaCy pipeline. Default: the smallest installed for the language, or a blank one. */
  public static final String PARAM_SPACY_MODEL = "SpacyModel";

  /** The encoding of text files. Default: UTF-8. */
  public static final String PARAM_ENCODING = "Encoding";

  /** The heidelneural command. Default: the one on the PATH. */
  public static final String PARAM_EXECUTABLE = "Executable";

  private static final Gson GSON = new Gson();
  private static final Map<String, String> OPTIONS =
      Map.of(
          PARAM_TYPES, "--types",
          PARAM_LANGUAGE, "--language",
          PARAM_TYPE, "--domain",
          PARAM_DCT, "--dct",
          PARAM_DCT_FROM, "--dct-from",
          PARAM_LANGUAGE_FROM, "--language-from",
          PARAM_SPACY_MODEL, "--spacy-model",
          PARAM_ENCODING, "--encoding");

  private Child child;
  private BufferedReader lines;
  private Line next;
  private boolean dkpro;
  private int done;

  private static final class Line {
    String xmi;
    String error;
  }

  @Override
  public void initialize() throws ResourceInitializationException {
    Parameters parameters = new Parameters(getUimaContext());
    dkpro = "dkpro".equals(parameters.text(PARAM_TYPES));
    try {
      child =
          new Child(command(parameters), Map.of(), line -> getLogger().log(Level.WARNING, line));
      lines = new BufferedReader(new InputStreamReader(child.output(), UTF_8));
      readAhead();
    } catch (Failure failure) {
      throw failure.atStart();
    }
  }

  @Override
  public boolean hasNext() throws CollectionException {
    try {
      readAhead();
    } catch (Failure failure) {
      throw failure.inCollection();
    }
    return next != null;
  }

  @Override
  public void getNext(CAS cas) throws IOException, CollectionException {
    try {
      if (!hasNext()) {
        throw new Failure("all documents have been read. Ask hasNext first.");
      }
      Line line = next;
      next = null;
      done++;
      if (line.error != null) {
        throw new Failure(line.error);
      }
      load(line.xmi, cas);
    } catch (Failure failure) {
      throw failure.inCollection();
    }
  }

  /** Counts the documents read. Their total is not known before the end. */
  @Override
  public Progress[] getProgress() {
    return new Progress[] {new ProgressImpl(done, -1, Progress.ENTITIES)};
  }

  @Override
  public void close() {
    if (child != null) {
      child.end();
      child = null;
    }
  }

  @Override
  public void destroy() {
    close();
  }

  private static List<String> command(Parameters parameters) throws Failure {
    if (parameters.text(PARAM_INPUT) == null) {
      throw new Failure("Input is not set. Set it to a file or a folder.");
    }
    List<String> command = new ArrayList<>();
    command.addAll(
        List.of(parameters.text(PARAM_EXECUTABLE, Child.EXECUTABLE), "read", "--stream"));
    OPTIONS.forEach(
        (parameter, option) -> {
          if (parameters.text(parameter) != null) {
            command.add(option + "=" + parameters.text(parameter));
          }
        });
    command.addAll(List.of("--", parameters.text(PARAM_INPUT)));
    return command;
  }

  private void readAhead() throws Failure {
    if (next != null || child == null) {
      return;
    }
    Child reading = child;
    try {
      String line = lines.readLine();
      if (line != null) {
        next = GSON.fromJson(line, Line.class);
        return;
      }
    } catch (IOException | JsonParseException e) {
      close();
      throw new Failure("Python broke off: " + reading.complaint(), e);
    }
    child = null;
    if (reading.end() != 0) {
      throw new Failure(reading.complaint());
    }
  }

  private void load(String xmi, CAS cas) throws IOException, Failure {
    if (dkpro) {
      Structures.require(cas, Names.DKPRO_TOKEN, "Add DKPro Core's types, or unset Types.");
    } else {
      Structures.require(cas, Names.TOKEN, "Import org.heidelneural.type.TypeSystem.");
    }
    try {
      XmiCasDeserializer.deserialize(new ByteArrayInputStream(xmi.getBytes(UTF_8)), cas, true);
    } catch (SAXException e) {
      throw new Failure("the CAS refuses a document (" + e + "). Check the type system.", e);
    }
  }
}
