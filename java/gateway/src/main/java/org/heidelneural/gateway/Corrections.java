package org.heidelneural.gateway;

import de.unihd.dbs.uima.annotator.heideltime.utilities.DateCalculator;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Steers HeidelTime around its anchoring bugs.
 *
 * <p>Each correction puts another question to HeidelTime, or mends its answer. Examples assume news
 * with the DCT 2022-03-15.
 */
final class Corrections {
  private static final Pattern HOLIDAY =
      Pattern.compile("(.*)(-\\d\\d-00 funcDateCalc.*\\))(T.*)?");
  private static final Pattern RELATIVE =
      Pattern.compile(
          "UNDEF-(?<from>this|last|next|REF|REFUNIT)"
              + "-(?<unit>second|minute|hour|day|week-WE|week|month|quarter|year|decade|century)"
              + "(?:-(?<sign>PLUS|MINUS)-(?<count>\\d+))?(?<rest>(?!-PLUS|-MINUS|-FY)[-T].*|)");
  private static final Pattern WEEKDAY =
      Pattern.compile("UNDEF-(this|last|next|day)-([a-z]+day)(.*)");
  private static final Pattern MONTH =
      Pattern.compile("UNDEF-(?:this|last|next)-([a-z]+)(-\\d\\d)?(T.*)?");
  private static final Pattern SEASON = Pattern.compile("UNDEF-(this|last|next)-(SP|SU|FA|WI)");
  private static final Pattern OPEN_PART = Pattern.compile("UNDEF-year-([QH])(\\d)");
  private static final Pattern OPEN_YEAR = Pattern.compile("UNDEF-year(?!-\\d\\d(?:-|$))(.*)");
  private static final Pattern OPEN_CENTURY = Pattern.compile("UNDEF-century(\\d\\d?)(.*)");
  private static final Pattern QUARTER = Pattern.compile("(\\d+)-Q(-?\\d+)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "second", ChronoUnit.SECONDS,
          "minute", ChronoUnit.MINUTES,
          "hour", ChronoUnit.HOURS,
          "day", ChronoUnit.DAYS,
          "week", ChronoUnit.WEEKS,
          "week-WE", ChronoUnit.WEEKS,
          "month", ChronoUnit.MONTHS,
          "year", ChronoUnit.YEARS,
          "decade", ChronoUnit.DECADES,
          "century", ChronoUnit.CENTURIES);

  private final StockAnchoring stock;
  private final Timeline timeline;

  Corrections(StockAnchoring stock, Timeline timeline) {
    this.stock = stock;
    this.timeline = timeline;
  }

  /** Gives the spelling that HeidelTime's anchoring knows, for those of some rule sets. */
  static String respell(String cir) {
    String known =
        cir.replace("-weekend", "-week-WE")
            .replace("-plus-", "-PLUS-")
            .replace("-minus-", "-MINUS-")
            .replace("-LESS-", "-MINUS-")
            .replace("PRESENT_REFT", "UNDEF-this-dayT");
    return known.contains("decadeCalc")
        ? known.replaceFirst("UNDEF-year-00-00 decadeCalc\\((\\d).*", "UNDEF-century$1")
        : known;
  }

  String anchor(String cir, String tense) {
    Matcher match = HOLIDAY.matcher(cir);
    if (match.matches()) {
      String time = match.group(3) == null ? "" : match.group(3);
      return holiday(match.group(1), match.group(2), tense) + time;
    }
    if (cir.equals("UNDEF-this-day") && timeline.domain().equals("narrative")) {
      return timeline.specify(cir, tense);
    }
    if ((match = RELATIVE.matcher(cir)).matches()) {
      return relative(match);
    }
    if (cir.contains("-PLUS-") || cir.contains("-MINUS-")) {
      // A rule left out the unit or did not translate the count, so only the direction is known.
      return cir.contains("-PLUS-") ? "FUTURE_REF" : "PAST_REF";
    }
    if ((match = WEEKDAY.matcher(cir)).matches()) {
      return weekday(cir, match.group(1), match.group(2), tense) + match.group(3);
    }
    if ((match = MONTH.matcher(cir)).matches()) {
      return month(match, tense);
    }
    if ((match = SEASON.matcher(cir)).matches()) {
      return season(cir, match.group(1), match.group(2));
    }
    if ((match = OPEN_PART.matcher(cir)).matches()) {
      return partOfYear(cir, match.group(1), Integer.parseInt(match.group(2)), tense);
    }
    if ((match = OPEN_YEAR.matcher(cir)).matches()) {
      // With no month, the year is that of the reference. HeidelTime gives 0 without a DCT.
      String year = timeline.last("year", cir);
      return (year.isEmpty() ? "XXXX" : year) + match.group(1);
    }
    if ((match = OPEN_CENTURY.matcher(cir)).matches()) {
      return century(cir, match.group(1), tense) + match.group(1) + match.group(2);
    }
    return timeline.specify(cir, tense);
  }

  /** The tense is weighed against the holiday's real day: a coming Easter is 2022-04-17. */
  private String holiday(String base, String function, String tense) {
    String year = anchor(base, tense);
    if (!year.matches("\\d{4}")) {
      return year + (function.contains("ShroveTide") ? "-WXX" : "-XX-XX");
    }
    String value = stock.calculate(year + function);
    if (!base.equals("UNDEF-year") || !timeline.usesDct(base)) {
      return value;
    }
    String now =
        value.contains("W")
            ? Counting.week(timeline.references(base), 0)
            : timeline.last("day", base);
    int order = value.compareTo(now);
    int shift =
        tense.endsWith("FUTURE") && order < 0 ? 1 : tense.equals("PAST") && order > 0 ? -1 : 0;
    return stock.calculate(Integer.parseInt(year) + shift + function);
  }

  private String relative(Matcher match) {
    String cir = match.group();
    String from = match.group("from");
    String unit = match.group("unit");
    String rest = match.group("rest");
    boolean counted = match.group("count") != null;
    double count =
        counted
            ? Double.parseDouble(match.group("count"))
                * (match.group("sign").equals("PLUS") ? 1 : -1)
            : from.equals("last") ? -1 : from.equals("next") ? 1 : 0;
    if (leavesCalendar(cir, unit, count)) {
      return count > 0 ? "FUTURE_REF" : "PAST_REF";
    }
    int steps = (int) count;
    if (List.of("hour", "minute", "second").contains(unit)) {
      return Counting.clock(timeline.references(cir), UNITS.get(unit), steps);
    }
    // "Two weeks later" in a story is a day, as HeidelTime has it.
    boolean weeksFromDay =
        counted && !timeline.usesDct(cir) && !timeline.last("day", cir).isEmpty();
    if (unit.equals("week-WE") || unit.equals("week") && !weeksFromDay) {
      return Counting.week(timeline.references(cir), steps)
          + unit.substring("week".length())
          + rest;
    }
    // HeidelTime counts better from an earlier value than from a DCT, so the DCT poses as one.
    String offset = "UNDEF-REF-" + unit + (steps < 0 ? "-MINUS-" : "-PLUS-") + Math.abs(steps);
    String value = stock.specify(offset, "", "narrative", null, timeline.references(cir));
    if (from.equals("REFUNIT") && unit.equals("year") && rest.isEmpty()) {
      return value
          + timeline.last("dateYear", cir).replaceFirst("(BC)?\\d{4}", "").replaceFirst("T.*", "");
    }
    return (unit.equals("quarter") ? carryQuarters(value) : value) + rest;
  }

  /** Years have four digits, and HeidelTime counts into BC only by months, years and more. */
  private boolean leavesCalendar(String cir, String unit, double count) {
    if (count == 0) {
      return false;
    }
    String known = timeline.last("century", cir).isEmpty() ? "2000" : timeline.last("year", cir);
    known = known.isEmpty() ? timeline.last("century", cir) + "00" : known;
    double seconds = UNITS.getOrDefault(unit, ChronoUnit.MONTHS).getDuration().getSeconds();
    double years =
        count
            * (unit.equals("quarter") ? 3 : 1)
            * seconds
            / ChronoUnit.YEARS.getDuration().getSeconds();
    double year = Integer.parseInt(known.replace("BC", "-")) + years;
    boolean countsBc = List.of("month", "year", "decade", "century").contains(unit);
    return Math.abs(count) > Integer.MAX_VALUE
        || Math.abs(year) > 9900
        || !countsBc && year < 1 && years < -1;
  }

  /** 2022-Q0 is 2021-Q4. */
  private static String carryQuarters(String value) {
    Matcher match = QUARTER.matcher(value);
    if (!match.matches()) {
      return "XXXX-QX";
    }
    int quarters = 4 * Integer.parseInt(match.group(1)) + Integer.parseInt(match.group(2)) - 1;
    return String.format("%04d-Q%d", quarters / 4, quarters % 4 + 1);
  }

  /** "This Friday" is the one in this week, 2022-03-18, unless the tense rules that out. */
  private String weekday(String cir, String from, String name, String tense) {
    int wanted = DayOfWeek.valueOf(name.toUpperCase(Locale.ROOT)).getValue();
    String day = timeline.last("day", cir);
    if (day.isEmpty()) {
      return "XXXX-WXX-" + wanted;
    }
    int order = wanted - DayOfWeek.SATURDAY.plus(DateCalculator.getWeekdayOfDate(day)).getValue();
    boolean ahead = order > 0 ? !tense.equals("PAST") : order < 0 && tense.endsWith("FUTURE");
    return timeline.specify(
        "UNDEF-" + (from.equals("this") && ahead ? "next" : from) + "-" + name, tense);
  }

  /** With no reference, HeidelTime forgets the month too. It also takes a zone for the day. */
  private String month(Matcher match, String tense) {
    String cir = match.group();
    String time = match.group(3) == null ? "" : match.group(3);
    String value = timeline.specify(cir.substring(0, cir.length() - time.length()), tense) + time;
    if (!value.startsWith("XXXX-XX")) {
      return value;
    }
    int number = Month.valueOf(match.group(1).toUpperCase(Locale.ROOT)).getValue();
    return String.format("XXXX-%02d", number) + value.substring("XXXX-XX".length());
  }

  /**
   * Last spring, seen from summer, is this year's. January's winter comes before its year's spring.
   */
  private String season(String cir, String from, String name) {
    String now = timeline.last("season", cir);
    if (now.isEmpty()) {
      return "XXXX-" + name;
    }
    int year = Integer.parseInt(now.substring(0, 4));
    boolean earlyWinter =
        now.endsWith("WI") && timeline.last("month", cir).matches(now.substring(0, 5) + "0[12]");
    if (earlyWinter && !name.equals("WI") || now.endsWith("SU") && cir.endsWith("last-SP")) {
      return String.format("%04d-%s", earlyWinter && from.equals("last") ? year - 1 : year, name);
    }
    return timeline.specify(cir, "");
  }

  /** HeidelTime compares a coming quarter or half the wrong way round, but not its last month. */
  private String partOfYear(String cir, String kind, int number, String tense) {
    if (!tense.endsWith("FUTURE") && !(tense.isEmpty() && timeline.domain().equals("colloquial"))) {
      return timeline.specify(cir, tense);
    }
    String month = String.format("-%02d", number * (kind.equals("Q") ? 3 : 6));
    String value = timeline.specify("UNDEF-year" + month, "FUTURE");
    return value.substring(0, value.length() - month.length()) + "-" + kind + number;
  }

  /**
   * Gives the century of a two-digit year or a decade: that of a story set in another century than
   * the DCT, and else the one that puts it near the DCT. '95 is 1995.
   */
  private String century(String cir, String digits, String tense) {
    String told = "";
    if (!timeline.usesDct(cir) && !timeline.last("century", cir).isEmpty()) {
      told = stock.specify("UNDEF-century", "", "narrative", null, timeline.references(cir));
    }
    if (timeline.dct() == null || !timeline.dct().startsWith(told)) {
      return told.isEmpty() ? "19" : told;
    }
    boolean decade = digits.length() == 1;
    int ahead = tense.equals("FUTURE") ? 50 : decade ? -10 : tense.equals("PAST") ? 0 : 20;
    int latest = Integer.parseInt(timeline.dct().substring(0, 4)) + ahead;
    return String.format("%02d", (latest - Integer.parseInt(digits) * (decade ? 10 : 1)) / 100);
  }
}
