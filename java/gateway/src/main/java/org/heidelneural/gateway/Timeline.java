package org.heidelneural.gateway;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a document's CIRs are anchored to: its DCT, and the values mentioned so far. */
final class Timeline {
  private static final Pattern DATED = Pattern.compile("(BC)?\\d\\d.*");
  private static final Pattern DIGIT = Pattern.compile("\\d");

  private final StockAnchoring stock;
  private final String domain;
  private final String dct;
  private final boolean corrected;

  /** Whether the DCT stands in for an earlier value that the text never gave. */
  private final boolean startsAtDct;

  /**
   * The latest value of each shape, oldest first. HeidelTime searches backwards for a shape, so the
   * others could never be found, and leaving them out keeps long documents linear.
   */
  private final Map<String, String> mentioned = new LinkedHashMap<>();

  private boolean dated;

  Timeline(StockAnchoring stock, String domain, String dct, boolean corrected) {
    this.stock = stock;
    // The scientific domain differs from news only in giving TPZ offsets, which are no TIMEX3.
    this.domain = corrected && domain.equals("scientific") ? "news" : domain;
    this.dct = dct;
    this.corrected = corrected;
    startsAtDct = corrected && dct != null && List.of("news", "colloquial").contains(domain);
  }

  void mention(String value) {
    String shape = DIGIT.matcher(value).replaceAll("9");
    mentioned.remove(shape);
    mentioned.put(shape, value);
    dated |= DATED.matcher(value).matches();
  }

  String domain() {
    return domain;
  }

  String dct() {
    return dct;
  }

  /** Tells whether a CIR is counted from the DCT, not from an earlier value. */
  boolean usesDct(Cir cir) {
    return dct != null && !domain.equals("narrative") && !cir.isChained();
  }

  /** Lists the values that a CIR may be counted from, oldest first. */
  Collection<String> references(Cir cir) {
    if (usesDct(cir)) {
      return List.of(dct);
    }
    if (corrected && !domain.equals("narrative") && cir.isDeictic()) {
      return List.of();
    }
    if (startsAtDct && (!dated || cir.isBareTime())) {
      List<String> values = new ArrayList<>(List.of(dct));
      values.addAll(mentioned.values());
      return values;
    }
    return mentioned.values();
  }

  /** Gives the day, month, year and so on that a CIR would be counted from, or "". */
  String last(String unit, Cir cir) {
    return stock.lastMentioned(unit, references(cir));
  }

  /** Lets HeidelTime resolve a CIR. */
  String specify(Cir cir, String tense) {
    if (!cir.isRelative()) {
      return cir.text;
    }
    return stock.specify(cir.text, tense, domain, dct, references(cir));
  }

  /** Gives the date that a CIR will be counted from, or null. */
  String anchorOf(Cir cir) {
    if (!cir.isRelative()) {
      return null;
    }
    if (usesDct(cir)) {
      return dct;
    }
    String anchor = last(cir.unitNeeded(), cir);
    return anchor.isEmpty() ? null : anchor;
  }
}
