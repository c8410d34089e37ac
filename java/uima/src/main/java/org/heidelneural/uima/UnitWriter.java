package org.heidelneural.uima;

import static java.util.Objects.requireNonNullElse;
import static org.heidelneural.uima.Structures.add;
import static org.heidelneural.uima.Structures.select;
import static org.heidelneural.uima.Structures.set;

import java.util.List;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.text.AnnotationFS;

/** Adds HeidelTime's sentences and tokens to a view that has neither. */
final class UnitWriter {
  private UnitWriter() {}

  static boolean isNeeded(CAS view) {
    return select(view, Names.SENTENCE).isEmpty() && select(view, Names.TOKEN).isEmpty();
  }

  static void write(CAS view, Document document) {
    int number = 0;
    for (List<Integer> span : document.sentences) {
      AnnotationFS sentence = add(view, Names.SENTENCE, span.get(0), span.get(1));
      set(sentence, "sentenceId", ++number);
      set(sentence, "filename", "");
    }
    number = 0;
    int begun = 0;
    for (Document.Token word : document.tokens) {
      while (begun < document.sentences.size()
          && document.sentences.get(begun).get(0) <= word.start) {
        begun++;
      }
      AnnotationFS token = add(view, Names.TOKEN, word.start, word.end);
      set(token, "tokenId", ++number);
      set(token, "sentId", begun);
      set(token, "filename", "");
      set(token, "pos", requireNonNullElse(word.pos, "X"));
    }
  }
}
