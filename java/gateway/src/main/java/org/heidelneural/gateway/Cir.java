package org.heidelneural.gateway;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A CIR's base, parsed once. It also takes the odd spellings of HeidelTime's rules, as far as they
 * go: what follows the known part is its {@link #rest}.
 */
final class Cir {
  /** The shapes, in the order in which they are tried. Each pattern names its own groups. */
  enum Shape {
    HOLIDAY("(?<from>.*)(?<name>-\\d\\d-00 funcDateCalc.*\\))(?<rest>T.*|)"),
    RELATIVE(
        "UNDEF-(?<from>this|last|next|REF|REFUNIT)"
            + "-(?<name>second|minute|hour|day|week-WE|week|month|quarter|year|decade|century)"
            + "(?:-(?<sign>PLUS|MINUS)-(?<count>\\d+))?(?<rest>(?!-PLUS|-MINUS|-FY)[-T].*|)"),
    /** A rule left out the unit or did not translate the count, so only the direction is known. */
    UNCOUNTED("(?<from>).*-(?<name>PLUS|MINUS)-(?<rest>.*)"),
    WEEKDAY("UNDEF-(?<from>this|last|next|day)-(?<name>[a-z]+day)(?<rest>.*)"),
    MONTH("UNDEF-(?<from>this|last|next)-(?<name>[a-z]+)(?:-\\d\\d)?(?<rest>T.*|)"),
    SEASON("UNDEF-(?<from>this|last|next)-(?<name>SP|SU|FA|WI)(?<rest>)"),
    OPEN_PART("UNDEF-(?<from>year)-(?<name>[QH])(?<rest>\\d)"),
    /** An open year with no month to steer it. */
    OPEN_YEAR("UNDEF-(?<from>year)(?<name>)(?!-\\d\\d(?:-|$))(?<rest>.*)"),
    OPEN_CENTURY("UNDEF-(?<from>century)(?<name>\\d\\d?)(?<rest>.*)"),
    OTHER("(?s)(?<from>)(?<name>)(?<rest>.*)");

    private final Pattern pattern;

    Shape(String regex) {
      pattern = Pattern.compile(regex);
    }
  }

  private static final Pattern DEICTIC = Pattern.compile("UNDEF-(this|last|next)-.*");
  private static final Pattern NEEDS_DAY =
      Pattern.compile("-(\\w*day|hour|minute|second|week-(PLUS|MINUS))");
  private static final Pattern UNIT =
      Pattern.compile("UNDEF-(?:\\w+-)??(century|decade|year|quarter|month|week)");
  private static final Pattern SEASON = Pattern.compile("-(SP|SU|FA|WI)");

  final String text;
  final Shape shape;

  /** What it is counted from; for a holiday, the CIR of its year. */
  final String from;

  /** The unit, weekday, month, season, digits or function that it names. */
  final String name;

  final String rest;

  /** How many units it lies from its reference. */
  final double count;

  Cir(String text) {
    Shape found = Shape.OTHER;
    Matcher match = null;
    for (Shape each : Shape.values()) {
      found = each;
      match = each.pattern.matcher(text);
      if (match.matches()) {
        break;
      }
    }
    this.text = text;
    shape = found;
    from = match.group("from");
    name = match.group("name");
    rest = match.group("rest");
    boolean counted = shape == Shape.RELATIVE && match.group("count") != null;
    count =
        counted
            ? Double.parseDouble(match.group("count"))
                * (match.group("sign").equals("PLUS") ? 1 : -1)
            : from.equals("last") ? -1 : from.equals("next") ? 1 : 0;
  }

  /**
   * Parses a CIR in the spelling that HeidelTime's anchoring knows, for those of some rule sets.
   */
  static Cir respelled(String cir) {
    String known =
        cir.replace("-weekend", "-week-WE")
            .replace("-plus-", "-PLUS-")
            .replace("-minus-", "-MINUS-")
            .replace("-LESS-", "-MINUS-")
            .replace("PRESENT_REFT", "UNDEF-this-dayT");
    return new Cir(
        known.contains("decadeCalc")
            ? known.replaceFirst("UNDEF-year-00-00 decadeCalc\\((\\d).*", "UNDEF-century$1")
            : known);
  }

  /** Spells a CIR that HeidelTime is to resolve, such as {@code next-friday}. */
  static String spell(String relative) {
    return "UNDEF-" + relative;
  }

  boolean isRelative() {
    return text.startsWith("UNDEF");
  }

  /** Tells whether it counts from the time of speaking, as "yesterday" does. */
  boolean isDeictic() {
    return DEICTIC.matcher(text).matches();
  }

  /** Tells whether it counts from an earlier value, as "two days later" does. */
  boolean isChained() {
    return text.startsWith("UNDEF-REF");
  }

  boolean isToday() {
    return text.equals("UNDEF-this-day");
  }

  boolean isBareTime() {
    return text.startsWith("UNDEF-REF-day-PLUS-0T");
  }

  /** Names how fine an earlier value must be for this to count from it. */
  String unitNeeded() {
    if (text.startsWith("UNDEF-century")) {
      return "century";
    }
    if (text.contains("Calc(")) {
      return "year";
    }
    if (NEEDS_DAY.matcher(text).find()) {
      return "day";
    }
    Matcher unit = UNIT.matcher(text);
    if (unit.lookingAt()) {
      return unit.group(1);
    }
    return SEASON.matcher(text).find() ? "season" : "month";
  }
}
