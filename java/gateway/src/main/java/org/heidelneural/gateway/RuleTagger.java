package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.resources.Language;
import de.unihd.dbs.uima.annotator.heideltime.resources.ResourceScanner;
import de.unihd.dbs.uima.types.heideltime.Dct;
import de.unihd.dbs.uima.types.heideltime.Sentence;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import de.unihd.dbs.uima.types.heideltime.Token;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.uima.UIMAException;
import org.apache.uima.jcas.JCas;
import org.apache.uima.jcas.tcas.Annotation;

/** Runs stock HeidelTime on a tokenized text. Offsets in and out count code points. */
final class RuleTagger {
  static final class Request {
    String language;
    String domain;
    String dct;
    String text;
    int[][] sentences;
    int[][] tokens;
    String[] pos;
    boolean convertDurations;
  }

  static final class Found {
    int start;
    int end;
    String type;
    String value;
    String cir;
    String tense;
    String mod;
    String quant;
    String freq;
    String rule;
  }

  private final JCas jcas;
  private final Map<String, RecordingHeidelTime> annotators = new HashMap<>();

  RuleTagger() throws IOException, UIMAException {
    jcas = Setup.newCas();
  }

  List<Found> tag(Request request) throws UIMAException {
    RecordingHeidelTime annotator = annotator(request);
    int[] utf16 = utf16Offsets(request.text);
    fill(request, utf16);
    // All automatic languages share one mutable constant, which this call points at ours.
    annotator.run(jcas, Language.getLanguageFromString(request.language));
    List<Found> result = new ArrayList<>();
    for (Annotation annotation : jcas.getAnnotationIndex(Timex3.type)) {
      Timex3 timex = (Timex3) annotation;
      Found found = new Found();
      found.start = Math.abs(Arrays.binarySearch(utf16, timex.getBegin()));
      found.end = Math.abs(Arrays.binarySearch(utf16, timex.getEnd()));
      found.type = timex.getTimexType();
      found.value = timex.getTimexValue();
      found.cir = annotator.cir(timex);
      found.tense = annotator.tense(timex);
      found.mod = timex.getTimexMod();
      found.quant = timex.getTimexQuant();
      found.freq = timex.getTimexFreq();
      found.rule = timex.getFoundByRule();
      result.add(found);
    }
    return result;
  }

  private RecordingHeidelTime annotator(Request request) throws UIMAException {
    String key = request.language + " " + request.domain + " " + request.convertDurations;
    if (!annotators.containsKey(key)) {
      if (!ResourceScanner.getInstance().getDetectedResourceFolders().contains(request.language)) {
        throw new IllegalArgumentException("it has no rules named " + request.language);
      }
      annotators.put(
          key,
          Setup.initialize(
              new RecordingHeidelTime(),
              request.language,
              request.domain,
              request.convertDurations));
    }
    return annotators.get(key);
  }

  private void fill(Request request, int[] utf16) {
    jcas.reset();
    jcas.setDocumentText(request.text);
    if (request.dct != null) {
      Dct dct = new Dct(jcas);
      dct.setValue(request.dct);
      dct.addToIndexes();
    }
    for (int[] span : request.sentences) {
      new Sentence(jcas, utf16[span[0]], utf16[span[1]]).addToIndexes();
    }
    for (int i = 0; i < request.tokens.length; i++) {
      Token token = new Token(jcas, utf16[request.tokens[i][0]], utf16[request.tokens[i][1]]);
      token.setTokenId(i);
      // A null tag can throw, and an empty one reads as the present tense in several languages.
      token.setPos(request.pos[i] == null ? "X" : request.pos[i]);
      token.addToIndexes();
    }
  }

  private static int[] utf16Offsets(String text) {
    int[] offsets = new int[text.codePointCount(0, text.length()) + 1];
    for (int i = 1; i < offsets.length; i++) {
      offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
    }
    return offsets;
  }
}
