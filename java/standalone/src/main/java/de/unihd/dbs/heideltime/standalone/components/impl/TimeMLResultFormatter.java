package de.unihd.dbs.heideltime.standalone.components.impl;

import de.unihd.dbs.heideltime.standalone.components.ResultFormatter;
import de.unihd.dbs.uima.types.heideltime.Timex3;
import de.unihd.dbs.uima.types.heideltime.Timex3Interval;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.uima.jcas.JCas;

/** Writes the text with its timexes inline, in HeidelTime's layout. */
public class TimeMLResultFormatter implements ResultFormatter {
  static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");
  private static final String HEADER =
      "<?xml version=\"1.0\"?>\n<!DOCTYPE TimeML SYSTEM \"TimeML.dtd\">\n<TimeML>\n";
  private static final String TIMEX = "TIMEX3";

  private final boolean escapes;

  private static final class Tag {
    final String name;
    final Timex3 span;
    final String attributes;

    /** The attributes come as names and values. Empty ones are left out. */
    Tag(String name, Timex3 span, String... attributes) {
      this.name = name;
      this.span = span;
      StringBuilder written = new StringBuilder();
      for (int i = 0; i < attributes.length; i += 2) {
        if (attributes[i + 1] != null && !attributes[i + 1].isEmpty()) {
          String value = escaped(attributes[i + 1]).replace("\"", "&quot;");
          written.append(' ').append(attributes[i]).append("=\"").append(value).append('"');
        }
      }
      this.attributes = written.toString();
    }
  }

  /** Escapes the text, so that the result is XML. */
  public TimeMLResultFormatter() {
    this(true);
  }

  /** With false, the text stays as it is, as in HeidelTime. The result may then not parse. */
  public TimeMLResultFormatter(boolean escapes) {
    this.escapes = escapes;
  }

  @Override
  public String format(JCas jcas) {
    String text = jcas.getDocumentText();
    StringBuilder out = new StringBuilder(HEADER);
    Deque<Tag> open = new ArrayDeque<>();
    int at = 0;
    for (Tag tag : tags(jcas)) {
      at = close(open, tag.span.getBegin(), text, at, out);
      Tag outer = open.peek();
      if (outer == null
          || (!outer.name.equals(TIMEX) && tag.span.getEnd() <= outer.span.getEnd())) {
        out.append(piece(text, at, tag.span.getBegin()));
        out.append('<').append(tag.name).append(tag.attributes).append('>');
        at = tag.span.getBegin();
        open.push(tag);
      }
    }
    at = close(open, text.length(), text, at, out);
    return out.append(piece(text, at, text.length())).append("\n</TimeML>\n").toString();
  }

  /** Closes the tags that end by an offset, and gives how far the text is written. */
  private int close(Deque<Tag> open, int offset, String text, int written, StringBuilder out) {
    int at = written;
    while (!open.isEmpty() && open.peek().span.getEnd() <= offset) {
      Tag tag = open.pop();
      out.append(piece(text, at, tag.span.getEnd())).append("</").append(tag.name).append('>');
      at = tag.span.getEnd();
    }
    return at;
  }

  /** Only what lasts from one date to another is wrapped as an interval, temponyms too. */
  private static List<Tag> tags(JCas jcas) {
    List<Tag> tags = new ArrayList<>();
    for (Timex3 each : jcas.getAnnotationIndex(Timex3.class)) {
      if (each instanceof Timex3Interval && isRange((Timex3Interval) each)) {
        tags.add(interval((Timex3Interval) each));
      }
      if (!(each instanceof Timex3Interval) || "TEMPONYM".equals(each.getTimexType())) {
        tags.add(timex(each));
      }
    }
    tags.sort(
        Comparator.<Tag>comparingInt(tag -> tag.span.getBegin())
            .thenComparingInt(tag -> -tag.span.getEnd())
            .thenComparing(tag -> tag.name.equals(TIMEX)));
    return tags;
  }

  private static boolean isRange(Timex3Interval interval) {
    return !Objects.equals(interval.getTimexValueEB(), interval.getTimexValueEE())
        || !Objects.equals(interval.getTimexValueLB(), interval.getTimexValueLE());
  }

  private static Tag interval(Timex3Interval each) {
    return new Tag(
        "TIMEX3INTERVAL",
        each,
        "earliestBegin",
        each.getTimexValueEB(),
        "latestBegin",
        each.getTimexValueLB(),
        "earliestEnd",
        each.getTimexValueEE(),
        "latestEnd",
        each.getTimexValueLE());
  }

  private static Tag timex(Timex3 each) {
    return new Tag(
        TIMEX,
        each,
        "tid",
        each.getTimexId(),
        "type",
        each.getTimexType(),
        "value",
        each.getTimexValue(),
        "quant",
        each.getTimexQuant(),
        "freq",
        each.getTimexFreq(),
        "mod",
        each.getTimexMod());
  }

  private String piece(String text, int begin, int end) {
    return escapes ? escaped(text.substring(begin, end)) : text.substring(begin, end);
  }

  private static String escaped(String text) {
    String legal = NOT_XML.matcher(text).replaceAll(" ");
    return legal
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\r", "&#13;");
  }
}
