package de.unihd.dbs.heideltime.standalone;

import de.unihd.dbs.heideltime.standalone.components.ResultFormatter;
import de.unihd.dbs.heideltime.standalone.components.impl.TimeMLResultFormatter;
import de.unihd.dbs.heideltime.standalone.components.impl.XMIResultFormatter;
import de.unihd.dbs.heideltime.standalone.exceptions.DocumentCreationTimeMissingException;
import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.uima.UIMAException;
import org.heidelneural.uima.HeidelNeural;

/**
 * Stands in for HeidelTime's class of this name, with heidelneural behind it. All instances share
 * one Python process, which ends when the last is closed, or with the JVM. Threads may share one.
 *
 * <p>A system property such as {@code heidelneural.Spans} sets that parameter of the annotator.
 */
public class HeidelTimeStandalone implements AutoCloseable {
  private static final String CONFIG = "config.props";
  private static final List<String> CONSIDERED =
      List.of(
          HeidelNeural.PARAM_DATE,
          HeidelNeural.PARAM_TIME,
          HeidelNeural.PARAM_DURATION,
          HeidelNeural.PARAM_SET,
          HeidelNeural.PARAM_TEMPONYM);
  private static final List<String> PROPERTIES =
      List.of(
          HeidelNeural.PARAM_SPANS,
          HeidelNeural.PARAM_NORMALIZER,
          HeidelNeural.PARAM_ANCHORING,
          HeidelNeural.PARAM_MODEL,
          HeidelNeural.PARAM_RULES,
          HeidelNeural.PARAM_TERMS,
          HeidelNeural.PARAM_SPACY_MODEL,
          HeidelNeural.PARAM_EXECUTABLE,
          HeidelNeural.PARAM_URL);

  private final Map<Map<String, Object>, Pipeline> pipelines = new HashMap<>();
  private Language language = Language.ENGLISH;
  private String languageName = language.getName();
  private DocumentType documentType = DocumentType.NARRATIVES;
  private OutputType outputType = OutputType.TIMEML;
  private POSTagger posTagger = POSTagger.TREETAGGER;
  private boolean intervals;

  /** Starts nothing before {@code initialize} or {@code process}. */
  public HeidelTimeStandalone() {}

  public HeidelTimeStandalone(Language language, DocumentType type, OutputType output) {
    this(language, type, output, null);
  }

  public HeidelTimeStandalone(
      Language language, DocumentType type, OutputType output, String configPath) {
    this(language, type, output, configPath, POSTagger.TREETAGGER);
  }

  public HeidelTimeStandalone(
      Language language,
      DocumentType type,
      OutputType output,
      String configPath,
      POSTagger posTagger) {
    this(language, type, output, configPath, posTagger, false);
  }

  /** Without a {@code configPath}, config.props is read if it is there. */
  public HeidelTimeStandalone(
      Language language,
      DocumentType type,
      OutputType output,
      String configPath,
      POSTagger posTagger,
      Boolean doIntervalTagging) {
    start(language, type, output, configPath, posTagger, doIntervalTagging);
  }

  public void initialize(
      Language language, DocumentType type, OutputType output, String configPath) {
    initialize(language, type, output, configPath, POSTagger.TREETAGGER);
  }

  public void initialize(
      Language language,
      DocumentType type,
      OutputType output,
      String configPath,
      POSTagger posTagger) {
    initialize(language, type, output, configPath, posTagger, false);
  }

  public void initialize(
      Language language,
      DocumentType type,
      OutputType output,
      String configPath,
      POSTagger posTagger,
      Boolean doIntervalTagging) {
    start(language, type, output, configPath, posTagger, doIntervalTagging);
  }

  public String process(String document) throws DocumentCreationTimeMissingException {
    return process(document, (Date) null);
  }

  public String process(String document, Date creationTime)
      throws DocumentCreationTimeMissingException {
    boolean isXmi = getOutputType() == OutputType.XMI;
    return process(
        document, creationTime, isXmi ? new XMIResultFormatter() : new TimeMLResultFormatter());
  }

  public String process(String document, ResultFormatter formatter)
      throws DocumentCreationTimeMissingException {
    return process(document, null, formatter);
  }

  /**
   * Tags a document, and gives what the formatter makes of it.
   *
   * @throws IllegalStateException with the cause and the fix, where HeidelTime would log and go on
   */
  public synchronized String process(String document, Date creationTime, ResultFormatter formatter)
      throws DocumentCreationTimeMissingException {
    boolean needsDate =
        documentType == DocumentType.NEWS || documentType == DocumentType.COLLOQUIAL;
    if (needsDate && creationTime == null) {
      throw new DocumentCreationTimeMissingException();
    }
    Pipeline pipeline = pipeline(formatter.getClass() != TimeMLResultFormatter.class);
    try {
      return formatter.format(pipeline.tag(document, creationTime));
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  /** Runs {@code heidelneural standalone}, which takes HeidelTime's flags. */
  public static void main(String[] args) {
    int status = CommandLine.run(args);
    if (status != 0) {
      System.exit(status);
    }
  }

  public static void readConfigFile(String configPath) {
    try (InputStream file = new FileInputStream(configPath)) {
      Properties properties = new Properties();
      properties.load(file);
      Config.setProps(properties);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage() + ". Check the path, or give null.", e);
    }
  }

  public synchronized DocumentType getDocumentType() {
    return documentType;
  }

  public synchronized void setDocumentType(DocumentType documentType) {
    this.documentType = documentType;
  }

  public synchronized Language getLanguage() {
    return language;
  }

  public synchronized void setLanguage(Language language) {
    this.language = language;
    languageName = language.getName();
  }

  public synchronized OutputType getOutputType() {
    return outputType;
  }

  public synchronized void setOutputType(OutputType outputType) {
    this.outputType = outputType;
  }

  public final synchronized POSTagger getPosTagger() {
    return posTagger;
  }

  public final synchronized void setPosTagger(POSTagger posTagger) {
    this.posTagger = posTagger;
  }

  /** Lets go of the Python process. Further use starts one again. */
  @Override
  public synchronized void close() {
    pipelines.values().forEach(Pipeline::close);
    pipelines.clear();
  }

  private synchronized void start(
      Language language,
      DocumentType type,
      OutputType output,
      String configPath,
      POSTagger posTagger,
      Boolean doIntervalTagging) {
    this.language = language;
    languageName = language.getName();
    documentType = type;
    outputType = output;
    this.posTagger = posTagger;
    intervals = Boolean.TRUE.equals(doIntervalTagging);
    if (!Config.isInitialized() && (configPath != null || Files.exists(Path.of(CONFIG)))) {
      readConfigFile(configPath == null ? CONFIG : configPath);
    }
    pipeline(output == OutputType.XMI);
  }

  private Pipeline pipeline(boolean withTokens) {
    Map<String, Object> parameters = new HashMap<>();
    parameters.put(HeidelNeural.PARAM_LANGUAGE, languageName);
    parameters.put(HeidelNeural.PARAM_TYPE, documentType.toString());
    parameters.put(HeidelNeural.PARAM_INTERVALS, intervals);
    parameters.put(HeidelNeural.PARAM_WRITE_TOKENS, withTokens);
    if (posTagger == POSTagger.NO) {
      parameters.put(HeidelNeural.PARAM_SPACY_MODEL, "blank");
    }
    for (String name : CONSIDERED) {
      String value = Config.get("consider" + name);
      if (value != null) {
        parameters.put(name, Boolean.valueOf(value.strip()));
      }
    }
    for (String name : PROPERTIES) {
      parameters.compute(
          name, (key, old) -> System.getProperty("heidelneural." + key, (String) old));
    }
    try {
      if (!pipelines.containsKey(parameters)) {
        pipelines.put(parameters, new Pipeline(parameters));
      }
      return pipelines.get(parameters);
    } catch (IOException | UIMAException e) {
      Throwable told = e.getCause() instanceof UIMAException ? e.getCause() : e;
      throw new IllegalStateException(told.getMessage(), e);
    }
  }
}
