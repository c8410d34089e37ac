package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.HeidelTime;
import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.annotator.heideltime.resources.NormalizationManager;
import de.unihd.dbs.uima.annotator.heideltime.utilities.ContextAnalyzer;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.uima.jcas.JCas;
import org.apache.uima.jcas.tcas.Annotation;

/** Stock HeidelTime, which also remembers the CIR and the tense behind each value. */
final class RecordingHeidelTime extends HeidelTime {
  private static final Pattern COPY = Pattern.compile("(?<!%\\w{1,99}\\()group\\((\\d+)\\)");
  private static final Pattern CUT_LOOKUP =
      Pattern.compile("%SUBSTRING%\\(%(\\w+)\\(group\\((\\d+)\\)\\),0,");

  private final Map<Integer, String> cirs = new HashMap<>();
  private final Map<Integer, String> tenses = new HashMap<>();
  private Language language;

  void run(JCas jcas, Language language) {
    this.language = language;
    cirs.clear();
    tenses.clear();
    process(jcas);
  }

  String cir(Timex3 timex) {
    return cirs.get(timex.getAddress());
  }

  String tense(Timex3 timex) {
    return tenses.get(timex.getAddress());
  }

  @Override
  public void specifyAmbiguousValues(JCas jcas) {
    for (Annotation annotation : jcas.getAnnotationIndex(Timex3.type)) {
      Timex3 timex = (Timex3) annotation;
      cirs.put(timex.getAddress(), timex.getTimexValue());
      if (Anchorer.isPoint(timex.getTimexType())) {
        tenses.put(timex.getAddress(), ContextAnalyzer.getLastTense(timex, jcas, language));
      }
    }
    super.specifyAmbiguousValues(jcas);
  }

  /** Null makes HeidelTime drop the match, where it would otherwise never return. */
  @Override
  public String applyRuleFunctions(String template, MatchResult match) {
    return isEndless(template, match) ? null : super.applyRuleFunctions(template, match);
  }

  /**
   * HeidelTime expands a template until no "%" or "group" is left. One stays for ever if it is
   * copied from the text, or cut from the call of a table that lacks the word.
   */
  private boolean isEndless(String template, MatchResult match) {
    for (Matcher copy = COPY.matcher(template); copy.find(); ) {
      String words = match.group(Integer.parseInt(copy.group(1)));
      if (words != null && (words.contains("%") || words.contains("group"))) {
        return true;
      }
    }
    for (Matcher lookup = CUT_LOOKUP.matcher(template); lookup.find(); ) {
      String words = match.group(Integer.parseInt(lookup.group(2)));
      Map<String, String> table =
          NormalizationManager.getInstance(language, false)
              .getFromHmAllNormalization(lookup.group(1));
      if (words != null && !table.containsKey(words.replaceAll("\\s+", " "))) {
        return true;
      }
    }
    return false;
  }
}
