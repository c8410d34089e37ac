package org.heidelneural.uima;

import com.google.gson.annotations.SerializedName;
import java.util.ArrayList;
import java.util.List;

/** A text as it goes to the service and comes back, in JSON. Offsets count chars, as in a CAS. */
final class Document {
  static final String TEMPONYM = "TEMPONYM";

  String text;
  String id;
  String lang;
  String domain;
  String dct;

  /** The language, domain and DCT that a run's parameters gave, and not the document. */
  String[] supplied = new String[3];

  List<Timex> timexes = new ArrayList<>();
  List<List<Integer>> sentences = new ArrayList<>();
  List<Token> tokens = new ArrayList<>();
  List<List<Integer>> segments = new ArrayList<>();
  List<Interval> intervals = new ArrayList<>();

  static final class Token {
    int start;
    int end;
    String pos;
  }

  static final class Timex {
    int start;
    int end;
    String type;
    String value;
    String mod;
    String quant;
    String freq;
    String rule;
    String cir;
    String anchor;
    Double confidence;
    String zone;

    @SerializedName("begin_point")
    String beginPoint;

    @SerializedName("end_point")
    String endPoint;

    /** Whether the old value stays, since the new one knew less. */
    boolean kept;

    /** A temponym's earliest and latest begin, and earliest and latest end. */
    String[] bounds;

    /** The index of the timex that was sent and that this one renews, if any. */
    Integer source;

    /** Tells whether the value was counted from another date, or would be if one were known. */
    boolean isRelative() {
      return cir != null && cir.startsWith("UNDEF");
    }
  }

  static final class Interval {
    int start;
    int end;
    String[] bounds;
    int first;
    int last;
    String duration;
    String rule;
  }
}
