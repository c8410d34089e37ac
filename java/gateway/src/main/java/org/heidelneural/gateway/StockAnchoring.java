package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.HeidelTime;
import de.unihd.dbs.uima.annotator.heideltime.processors.DecadeProcessor;
import de.unihd.dbs.uima.annotator.heideltime.processors.HolidayProcessor;
import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.annotator.heideltime.utilities.ContextAnalyzer;
import de.unihd.dbs.uima.types.heideltime.Dct;
import de.unihd.dbs.uima.types.heideltime.Sentence;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import de.unihd.dbs.uima.types.heideltime.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.uima.UIMAException;
import org.apache.uima.jcas.JCas;

/**
 * HeidelTime's anchoring steps, as functions on strings.
 *
 * <p>The steps are called directly, because {@code process} exits the JVM when one of them throws.
 * Anchoring reads a language's resources only to tell the tense, so it gets a language of its own
 * that holds the English tense patterns and nothing else.
 */
final class StockAnchoring {
  /** For each tense, an English word and tag that make HeidelTime see it. */
  private static final Map<String, List<String>> VERBS =
      Map.of(
          "", List.of("then", "X"),
          "PAST", List.of("was", "VBD"),
          "PRESENTFUTURE", List.of("is", "VBZ"),
          "FUTURE", List.of("will", "MD"));

  private static final String LANGUAGE = "+anchoring";
  private static final int ANSWERS_KEPT = 2000;

  private final JCas jcas;
  private final Map<String, HeidelTime> annotators = new HashMap<>();
  private final Map<List<Object>, String> answers = new HashMap<>();

  StockAnchoring(Resources resources, JCas jcas) throws UIMAException {
    this.jcas = jcas;
    resources.offerPatterns(
        LANGUAGE,
        "english",
        List.of("tensePos4Past", "tensePos4PresentFuture", "tensePos4Future", "tenseWord4Future"));
    for (String domain : List.of("news", "narrative", "colloquial", "scientific")) {
      annotators.put(domain, new HeidelTime());
      Setup.initialize(annotators.get(domain), LANGUAGE, domain, List.of(), true);
    }
  }

  /** Resolves the relative part of a CIR against the DCT or the earlier values. */
  String specify(String cir, String tense, String domain, String dct, Collection<String> earlier) {
    return remembered(
        () -> ask(cir, tense, domain, dct, earlier), cir, tense, domain, dct, List.copyOf(earlier));
  }

  private String ask(
      String cir, String tense, String domain, String dct, Collection<String> earlier) {
    List<Timex3> dates = sentence(tense, earlier);
    if (dct != null) {
      Dct annotation = new Dct(jcas);
      annotation.setValue(dct);
      annotation.addToIndexes();
    }
    int last = dates.size() - 1;
    language();
    return annotators
        .get(domain)
        .specifyAmbiguousValuesString(cir, dates.get(last), last, dates, jcas);
  }

  /** Gives the day, week, month, year and so on that was mentioned last, or "". */
  String lastMentioned(String unit, Collection<String> earlier) {
    if (earlier.isEmpty()) {
      return "";
    }
    return remembered(() -> search(unit, earlier), unit, List.copyOf(earlier));
  }

  private String search(String unit, Collection<String> earlier) {
    jcas.reset();
    List<Timex3> dates = dates(earlier, 1);
    return ContextAnalyzer.getLastMentionedX(dates, dates.size() - 1, unit, language());
  }

  /** HeidelTime compiles its patterns for each question, and a document repeats many of them. */
  private String remembered(Supplier<String> answer, Object... question) {
    if (answers.size() >= ANSWERS_KEPT) {
      answers.clear();
    }
    return answers.computeIfAbsent(Arrays.asList(question), key -> answer.get());
  }

  /** Evaluates the holiday or decade function in a value, if it has one. */
  String calculate(String value) {
    if (!value.contains("Calc(")) {
      return value;
    }
    jcas.reset();
    Timex3 timex = timex(0, value);
    timex.addToIndexes();
    new HolidayProcessor().process(jcas);
    new DecadeProcessor().process(jcas);
    return timex.getTimexValue();
  }

  /** Gives whole multiples in the next unit: PT48H is P2D. */
  String convertDuration(String value) {
    return annotators.get("news").correctDurationValue(value);
  }

  /** Moves early years that follow a BC date to BC, unless the text named their era. */
  List<String> continueEra(List<String> values, List<Boolean> eraNamed) {
    jcas.reset();
    List<Timex3> dates = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Timex3 timex = timex(i, values.get(i));
      timex.setFoundByRule(eraNamed.get(i) ? "-BCADhint" : "");
      timex.addToIndexes();
      dates.add(timex);
    }
    try {
      annotators.get("narrative").disambiguateHistoricDates(jcas);
    } catch (NumberFormatException e) {
      // Stock HeidelTime also keeps what this step had done when it meets a value such as 00X.
    }
    List<String> result = new ArrayList<>();
    dates.forEach(timex -> result.add(timex.getTimexValue()));
    return result;
  }

  /** Points the constant that all but 15 languages share at this one. */
  private static Language language() {
    return Language.getLanguageFromString(LANGUAGE);
  }

  /**
   * Fills the CAS with a verb and a timex after it, and lists that timex after the earlier ones.
   */
  private List<Timex3> sentence(String tense, Collection<String> earlier) {
    String verb = VERBS.get(tense).get(0);
    jcas.reset();
    jcas.setDocumentText(verb + " X .");
    new Sentence(jcas, 0, verb.length() + 4).addToIndexes();
    Token token = new Token(jcas, 0, verb.length());
    token.setPos(VERBS.get(tense).get(1));
    token.addToIndexes();
    return dates(earlier, verb.length() + 1);
  }

  private List<Timex3> dates(Collection<String> earlier, int begin) {
    List<Timex3> dates = new ArrayList<>();
    earlier.forEach(value -> dates.add(timex(0, value)));
    dates.add(timex(begin, ""));
    return dates;
  }

  private Timex3 timex(int begin, String value) {
    Timex3 timex = new Timex3(jcas, begin, begin + 1);
    timex.setTimexType("DATE");
    timex.setTimexValue(value);
    return timex;
  }
}
