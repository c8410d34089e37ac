package org.heidelneural.uima;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Python's tagger, with the settings that an annotator's parameters give. */
final class Tagger {
  /** These go with each request, so that annotators which differ in them share one service. */
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          entry(HeidelNeural.PARAM_LANGUAGE, "language"),
          entry(HeidelNeural.PARAM_TYPE, "domain"),
          entry(HeidelNeural.PARAM_DCT, "dct"),
          entry(HeidelNeural.PARAM_DCT_FORMAT, "dct_format"),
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
  private final String path;
  private final int seconds;
  private final boolean needsTokens;

  static final class Result {
    String version;
    Document document;

    /** The spans of the old intervals that the document's replace, or that go. */
    List<List<Integer>> outdated;
  }

  private static final class Setup {
    boolean needsTokens;
  }

  /** Starts or finds the service, and has it check the settings. */
  Tagger(Parameters parameters, Consumer<String> warnings) throws Failure {
    path = "/uima?" + query(parameters);
    seconds = parameters.positive(HeidelNeural.PARAM_TIMEOUT, 600);
    service = connect(parameters, warnings);
    try {
      needsTokens = service.call(path, null, Setup.class, seconds).needsTokens;
    } catch (Failure failure) {
      service.release();
      throw failure;
    }
  }

  boolean needsTokens() {
    return needsTokens;
  }

  Result process(Document document, List<List<Integer>> oldIntervals) throws Failure {
    Map<String, Object> request = Map.of("document", document, "old_intervals", oldIntervals);
    Result result = service.call(path, request, Result.class, seconds);
    if (document.dated) {
      result.document.supplied[Metadata.DCT] = result.document.dct;
    }
    return result;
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
