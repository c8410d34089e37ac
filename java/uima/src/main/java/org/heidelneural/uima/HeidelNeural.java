package org.heidelneural.uima;

import java.util.ArrayList;
import java.util.List;
import org.apache.uima.UimaContext;
import org.apache.uima.analysis_component.CasAnnotator_ImplBase;
import org.apache.uima.analysis_engine.AnalysisEngineProcessException;
import org.apache.uima.cas.CAS;
import org.apache.uima.resource.ResourceInitializationException;
import org.apache.uima.util.Level;

/**
 * Adds HeidelTime's {@code Timex3} annotations to a CAS, or renews the values of those that it has.
 * It stands in for HeidelTime's annotator on UIMA 2.8 and later, and needs no sentences or tokens.
 */
public class HeidelNeural extends CasAnnotator_ImplBase {
  /** An ISO code or HeidelTime's name. If set, it wins over the document's language. */
  public static final String PARAM_LANGUAGE = "Language";

  /** The domain: news (default), narratives, colloquial or scientific. */
  public static final String PARAM_TYPE = "Type";

  /** Whether to find dates. Default: true. */
  public static final String PARAM_DATE = "Date";

  /** Whether to find times. Default: true. */
  public static final String PARAM_TIME = "Time";

  /** Whether to find durations. Default: true. */
  public static final String PARAM_DURATION = "Duration";

  /** Whether to find sets. Default: true. */
  public static final String PARAM_SET = "Set";

  /** Whether to add the temponyms that HeidelTime finds. Default: false. */
  public static final String PARAM_TEMPONYM = "Temponym";

  /** Whether to write 24 hours as a day, 60 minutes as an hour and 12 months as a year. */
  public static final String PARAM_CONVERT_DURATIONS = "ConvertDurations";

  /** HeidelTime's locale for the JVM. It is not honoured, and gives a warning. */
  public static final String PARAM_LOCALE = "locale";

  /** HeidelTime's trace of its rules. It is not honoured, and gives a warning. */
  public static final String PARAM_DEBUGGING = "Debugging";

  /** Where spans come from: auto (default), existing, neural, heideltime or both. */
  public static final String PARAM_SPANS = "Spans";

  /** What gives the values: neural (default) or heideltime. */
  public static final String PARAM_NORMALIZER = "Normalizer";

  /** How values are anchored: corrected (default), or stock with HeidelTime's bugs. */
  public static final String PARAM_ANCHORING = "Anchoring";

  /** How the model fills its slots: simultaneous, left-to-right or crf. */
  public static final String PARAM_DECODING = "Decoding";

  /** Found timexes with a lower confidence, from 0 to 1, are dropped. */
  public static final String PARAM_MIN_CONFIDENCE = "MinConfidence";

  /** Whether to add the intervals of HeidelTime's interval tagger. Default: false. */
  public static final String PARAM_INTERVALS = "Intervals";

  /** Whether to add DKPro's {@code Date} and {@code Time} as well. Default: false. */
  public static final String PARAM_WRITE_DKPRO = "WriteDkpro";

  /** Whether to add HeidelTime's sentences and tokens where there are none. Default: false. */
  public static final String PARAM_WRITE_TOKENS = "WriteTokens";

  /** The type of timexes in place of HeidelTime's: one of your own, dkpro or duui. */
  public static final String PARAM_TIMEX_TYPE = "TimexType";

  /** That type's features, as in {@code value=value,type=timex3Class}. Default: by their names. */
  public static final String PARAM_FEATURES = "Features";

  /** The creation time of documents that have none. */
  public static final String PARAM_DCT = "Dct";

  /** How creation times are written, as in {@code %d/%m/%Y}. */
  public static final String PARAM_DCT_FORMAT = "DctFormat";

  /**
   * Where creation times are: {@code Type:feature}, a CSV file, or a pattern on id or file name.
   */
  public static final String PARAM_DCT_FROM = "DctFrom";

  /** Where languages are: {@code Type:feature}, a CSV file, or a pattern on id or file name. */
  public static final String PARAM_LANGUAGE_FROM = "LanguageFrom";

  /** Those of {@code domain,dct} for which the parameters win over the document. */
  public static final String PARAM_OVERRIDE = "Override";

  /** The view to tag. Default: the one that the annotator is given. */
  public static final String PARAM_VIEW = "View";

  /** A type whose annotations are each anchored apart, such as the articles on a page. */
  public static final String PARAM_SEGMENT_TYPE = "SegmentType";

  /** The folder of a model other than the bundled one. */
  public static final String PARAM_MODEL = "Model";

  /** A folder of your own HeidelTime resources. */
  public static final String PARAM_RULES = "Rules";

  /** A CSV file of your own phrases, each with what it means. */
  public static final String PARAM_TERMS = "Terms";

  /** Where the model runs: cpu (default) or cuda. */
  public static final String PARAM_DEVICE = "Device";

  /** The spaCy pipeline that serves HeidelTime's rules if a CAS has no tokens. */
  public static final String PARAM_SPACY_MODEL = "SpacyModel";

  /** The heidelneural command. Default: the one on the PATH. */
  public static final String PARAM_EXECUTABLE = "Executable";

  /** The URL of a running {@code heidelneural serve}, to be used in place of starting one. */
  public static final String PARAM_URL = "Url";

  /** That service's token. Default: the environment's {@code HEIDELNEURAL_TOKEN}. */
  public static final String PARAM_TOKEN = "Token";

  /** The seconds that one document may take. Default: 600. */
  public static final String PARAM_TIMEOUT = "Timeout";

  private DocumentReader reader;
  private Tagger tagger;
  private boolean writeDkpro;
  private boolean writeTokens;
  private boolean warnedOfDct;
  private boolean warnedOfKept;

  @Override
  public void initialize(UimaContext context) throws ResourceInitializationException {
    super.initialize(context);
    Parameters parameters = new Parameters(context);
    try {
      if (parameters.text(PARAM_LOCALE) != null) {
        warn("locale is ignored. Weeks are ISO weeks, and the JVM's locale stays as it is.");
      }
      if (parameters.flag(PARAM_DEBUGGING, false)) {
        warn("Debugging is ignored. The TimexDetails annotations say how each value came about.");
      }
      writeDkpro = parameters.flag(PARAM_WRITE_DKPRO, false);
      writeTokens = parameters.flag(PARAM_WRITE_TOKENS, false);
      boolean hasOwnType = !parameters.text(PARAM_TIMEX_TYPE, "heideltime").equals("heideltime");
      if (hasOwnType
          && (parameters.flag(PARAM_INTERVALS, false) || parameters.flag(PARAM_TEMPONYM, false))) {
        warn("intervals and temponyms are left out, since only HeidelTime's types hold them.");
      }
      reader = new DocumentReader(parameters);
      tagger = new Tagger(parameters, this::warn);
    } catch (Failure failure) {
      throw failure.atStart();
    }
  }

  @Override
  public void process(CAS cas) throws AnalysisEngineProcessException {
    try {
      Setup setup = tagger.setup(cas.getTypeSystem());
      requireTypes(cas, setup);
      CAS view = reader.view(cas);
      Document document = reader.read(view, setup.needsTokens);
      Layer layer = setup.layer == null ? null : new Layer(view, setup.layer);
      List<List<Integer>> intervals = layer == null ? IntervalWriter.spans(view) : List.of();
      if (layer != null) {
        document.timexes = layer.read();
      }
      Metadata metadata = new Metadata(view);
      boolean withTokens = writeTokens && UnitWriter.isNeeded(view);
      Tagger.Result result = tagger.process(document, metadata, intervals, withTokens);
      DkproWriter entities = new DkproWriter(view);
      metadata.store(result.document.supplied);
      if (withTokens) {
        UnitWriter.write(view, result.document);
      }
      if (layer == null) {
        new TimexWriter(view, result.version).write(result.document, result.outdated);
      } else {
        layer.write(result.document.timexes);
      }
      entities.renew();
      if (writeDkpro) {
        entities.write(result.document.timexes);
      }
      warnOfMissingDct(result.document);
    } catch (Failure failure) {
      Metadata metadata = new Metadata(cas);
      throw failure.in(metadata.id() == null ? metadata.file() : metadata.id());
    }
  }

  @Override
  public void destroy() {
    if (tagger != null) {
      tagger.release();
      tagger = null;
    }
  }

  private void requireTypes(CAS cas, Setup setup) throws Failure {
    List<String> needed = new ArrayList<>();
    if (setup.layer == null) {
      needed.addAll(List.of(Names.TIMEX, Names.INTERVAL));
    }
    if (writeTokens) {
      needed.addAll(List.of(Names.SENTENCE, Names.TOKEN));
    }
    for (String type : needed) {
      Structures.require(cas, type, "Import org.heidelneural.type.TypeSystem.");
    }
    if (writeDkpro) {
      for (String type : List.of(Names.DKPRO_DATE, Names.DKPRO_TIME)) {
        Structures.require(cas, type, "Add dkpro-core-api-ner-asl, or unset WriteDkpro.");
      }
    }
  }

  private void warnOfMissingDct(Document document) {
    boolean unresolved =
        document.timexes.stream().anyMatch(each -> each.isRelative() && each.value.startsWith("X"));
    if (unresolved
        && document.dct == null
        && !document.domain.equals("narrative")
        && !warnedOfDct) {
      warnedOfDct = true;
      warn("values have X digits, since a document has no creation time. Set Dct or DctFrom.");
    }
    if (!warnedOfKept && document.timexes.stream().anyMatch(each -> each.kept)) {
      warnedOfKept = true;
      warn("old values stay where the new ones knew less. Set Dct, or Type to narratives.");
    }
  }

  private void warn(String message) {
    getContext().getLogger().log(Level.WARNING, "heidelneural: " + message);
  }
}
