package org.heidelneural.uima;

import static org.heidelneural.uima.Structures.get;
import static org.heidelneural.uima.Structures.set;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.text.AnnotationFS;

/** Ties a timex to HeidelTime's sentences and tokens, where a view has them. */
final class Positions {
  private final NavigableMap<Integer, AnnotationFS> sentencesByEnd = new TreeMap<>();
  private final NavigableMap<Integer, AnnotationFS> tokensByEnd = new TreeMap<>();

  Positions(CAS view) {
    Structures.select(view, Names.SENTENCE)
        .forEach(each -> sentencesByEnd.putIfAbsent(each.getEnd(), each));
    Structures.select(view, Names.TOKEN)
        .forEach(each -> tokensByEnd.putIfAbsent(each.getEnd(), each));
  }

  void describe(AnnotationFS timex) {
    List<AnnotationFS> sentences = overlapping(sentencesByEnd, timex);
    if (!sentences.isEmpty()) {
      set(timex, "sentId", get(sentences.get(0), "sentenceId"));
      set(timex, "filename", get(sentences.get(0), "filename"));
    }
    List<AnnotationFS> tokens = overlapping(tokensByEnd, timex);
    if (!tokens.isEmpty()) {
      StringJoiner ids = new StringJoiner("<-->").add("BEGIN");
      tokens.forEach(token -> ids.add(get(token, "tokenId")));
      set(timex, "firstTokId", get(tokens.get(0), "tokenId"));
      set(timex, "allTokIds", ids);
    }
  }

  private static List<AnnotationFS> overlapping(
      NavigableMap<Integer, AnnotationFS> byEnd, AnnotationFS timex) {
    List<AnnotationFS> found = new ArrayList<>();
    for (AnnotationFS unit : byEnd.tailMap(timex.getBegin(), false).values()) {
      if (unit.getBegin() >= timex.getEnd()) {
        break;
      }
      found.add(unit);
    }
    return found;
  }
}
