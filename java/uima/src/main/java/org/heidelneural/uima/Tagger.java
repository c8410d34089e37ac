package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.uima.cas.TypeSystem;

/** Python's tagger, with the settings that an annotator's parameters give. */
final class Tagger {
  /** These go with each request, so that annotators which differ in them share one service. */
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          entry(HeidelNeural.PARAM_LANGUAGE, "language"),
          entry(HeidelNeural.PARAM_TYPE, "domain"),
          entry(HeidelNeural.PARAM_DCT, "dct"),
          entry(HeidelNeural.PARAM_DCT_FORMAT, "dct_format"),
          entry(HeidelNeural.PARAM_TIMEX_TYPE, "timex_type"),
          entry(HeidelNeural.PARAM_FEATURES, "features"),
          entry(HeidelNeural.PARAM_SPANS, "spans"),
          entry(HeidelNeural.PARAM_NORMALIZER, "normalizer"),
          entry(HeidelNeural.PARAM_ANCHORING, "anchoring"),
          entry(HeidelNeural.PARAM_DECODING, "decoding"),
          entry(HeidelNeural.PARAM_MIN_CONFIDENCE, "min_confidence"),
          entry(HeidelNeural.PARAM_TEMPONYM, "temponyms"),
          entry(HeidelNeural.PARAM_INTERVALS, "intervals"),
          entry(HeidelNeural.PARAM_CONVERT_DURATIONS, "convert_durations"));

  /** These are fixed when a service starts. */
  private static final Map<String, String> OPTIONS =
      new TreeMap<>(
          Map.of(
              HeidelNeural.PARAM_MODEL, "--model",
              HeidelNeural.PARAM_RULES, "--rules",
              HeidelNeural.PARAM_TERMS, "--terms",
              HeidelNeural.PARAM_DEVICE, "--device",
              HeidelNeural.PARAM_SPACY_MODEL, "--spacy-model"));

  private static final List<String> TYPES =
      List.of(
          HeidelNeural.PARAM_DATE,
          HeidelNeural.PARAM_TIME,
          HeidelNeural.PARAM_DURATION,
          HeidelNeural.PARAM_SET);

  private static final List<String> RULE_SPANS = List.of("heideltime", "both");

  private final Service service;
  private final String query;
  private final int seconds;
  private final Setup.Request request;
  private Setup setup;
  private TypeSystem checked;

  static final class Result {
    /** Whether the service was started anew, and no longer knows the lookups. */
    boolean needsSetup;

    String version;
    Document document;

    /** The spans of the old intervals that the document's replace, or that go. */
    List<List<Integer>> outdated;
  }

  /** Starts or finds the service, and has it check the settings. */
  Tagger(Parameters parameters, Consumer<String> warnings) throws Failure {
    query = query(parameters);
    seconds = parameters.positive(HeidelNeural.PARAM_TIMEOUT, 600);
    request = new Setup.Request(parameters);
    service = connect(parameters, warnings);
    try {
      setUp();
    } catch (Failure failure) {
      service.release();
      throw failure;
    }
  }

  /** Has the service check the parameters against a type system, once for each. */
  Setup setup(TypeSystem types) throws Failure {
    if (types != checked) {
      checked = null;
      request.describe(types);
      setUp();
      checked = types;
    }
    return setup;
  }

  Result process(
      Document document, Metadata metadata, List<List<Integer>> oldIntervals, boolean withTokens)
      throws Failure {
    Map<String, Object> body =
        Map.ofEntries(
            entry("document", document),
            entry("file", Objects.requireNonNullElse(metadata.file(), "")),
            entry("sources", setup.ask(metadata)),
            entry("old_intervals", oldIntervals),
            entry("with_tokens", withTokens));
    Result result = service.call("/uima?" + query, body, Result.class, seconds);
    if (result.needsSetup) {
      setUp();
      result = service.call("/uima?" + query, body, Result.class, seconds);
    }
    if (result.needsSetup) {
      throw new Failure("the service forgets DctFrom or LanguageFrom. Set Url to a single one.");
    }
    return result;
  }

  private void setUp() throws Failure {
    setup = service.call("/uima/setup?" + query, request, Setup.class, seconds);
  }

  void release() {
    service.release();
  }

  private static String query(Parameters parameters) throws Failure {
    StringJoiner types = new StringJoiner(",", "types=", "");
    for (String type : TYPES) {
      if (parameters.flag(type, true)) {
        types.add(type.toUpperCase(Locale.ROOT));
      }
    }
    StringJoiner query = new StringJoiner("&").add(types.toString());
    SETTINGS.forEach(
        (parameter, setting) -> {
          if (parameters.text(parameter) != null) {
            query.add(setting + "=" + URLEncoder.encode(parameters.text(parameter), UTF_8));
          }
        });
    return query.toString();
  }

  private static Service connect(Parameters parameters, Consumer<String> warnings) throws Failure {
    String url = parameters.text(HeidelNeural.PARAM_URL);
    List<String> options = new ArrayList<>();
    OPTIONS.forEach(
        (parameter, option) -> {
          if (parameters.text(parameter) != null) {
            options.add(option + "=" + parameters.text(parameter));
            if (url != null) {
              warnings.accept(
                  parameter + " is ignored, as Url is set. Start the service with " + option + ".");
            }
          }
        });
    if (url == null) {
      boolean byRules = RULE_SPANS.contains(parameters.text(HeidelNeural.PARAM_SPANS, ""));
      if (parameters.text(HeidelNeural.PARAM_RULES) != null && !byRules) {
        warnings.accept("Rules finds nothing. Set Spans to heideltime or both, or use Terms.");
      }
      String executable = parameters.text(HeidelNeural.PARAM_EXECUTABLE, Child.EXECUTABLE);
      return LocalService.acquire(executable, options);
    }
    String token =
        parameters.text(HeidelNeural.PARAM_TOKEN, System.getenv(Endpoint.TOKEN_VARIABLE));
    return Service.at(new Endpoint(url, token));
  }
}
