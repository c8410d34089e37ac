package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.HeidelTime;
import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.annotator.heideltime.utilities.ContextAnalyzer;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import org.apache.uima.jcas.JCas;
import org.apache.uima.jcas.tcas.Annotation;

/** Stock HeidelTime, which also remembers the CIR and the tense behind each value. */
final class RecordingHeidelTime extends HeidelTime {
  /** A rule that finishes reads its match a few hundred times at most. */
  private static final int MAX_MATCH_READS = 5_000;

  private static final class EndlessRule extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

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

  /**
   * HeidelTime loops for ever on a word that a rule matches but its table lacks. The loop reads the
   * match on each turn, so counting the reads ends it. Null makes HeidelTime drop the match.
   */
  @Override
  public String applyRuleFunctions(String template, MatchResult match) {
    int[] reads = {0};
    MatchResult counted =
        (MatchResult)
            Proxy.newProxyInstance(
                MatchResult.class.getClassLoader(),
                new Class<?>[] {MatchResult.class},
                (proxy, method, args) -> {
                  if (++reads[0] > MAX_MATCH_READS) {
                    throw new EndlessRule();
                  }
                  return args == null ? match.group() : match.group((Integer) args[0]);
                });
    try {
      return super.applyRuleFunctions(template, counted);
    } catch (EndlessRule e) {
      return null;
    }
  }
}
