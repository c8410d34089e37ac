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

  String anchor(Cir cir, String tense) {
    switch (cir.shape) {
      case HOLIDAY:
        return holiday(new Cir(cir.from), cir.name, tense) + cir.rest;
      case RELATIVE:
        boolean present = cir.isToday() && timeline.domain().equals("narrative");
        return present ? timeline.specify(cir, tense) : relative(cir);
      case UNCOUNTED:
        return cir.name.equals("PLUS") ? "FUTURE_REF" : "PAST_REF";
      case WEEKDAY:
        return weekday(cir, tense) + cir.rest;
      case MONTH:
        return month(cir, tense);
      case SEASON:
        return season(cir);
      case OPEN_PART:
        return partOfYear(cir, tense);
      case OPEN_YEAR:
        // The year is that of the reference. HeidelTime gives 0 without a DCT.
        String year = timeline.last("year", cir);
        return (year.isEmpty() ? "XXXX" : year) + cir.rest;
      case OPEN_CENTURY:
        return century(cir, tense) + cir.name + cir.rest;
      default:
        return timeline.specify(cir, tense);
    }
  }

  /** The tense is weighed against the holiday's real day: a coming Easter is 2022-04-17. */
  private String holiday(Cir base, String function, String tense) {
    String year = anchor(base, tense);
    if (!year.matches("\\d{4}")) {
      return year + (function.contains("ShroveTide") ? "-WXX" : "-XX-XX");
    }
    String value = stock.calculate(year + function);
    if (base.shape != Cir.Shape.OPEN_YEAR || !timeline.usesDct(base)) {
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

  private String relative(Cir cir) {
    String unit = cir.name;
    String rest = cir.rest;
    double count = cir.count;
    if (leavesCalendar(cir, unit, count)) {
      return count > 0 ? "FUTURE_REF" : "PAST_REF";
    }
    int steps = (int) count;
    if (List.of("hour", "minute", "second").contains(unit)) {
      return Counting.clock(timeline.references(cir), UNITS.get(unit), steps);
    }
    // "Two weeks later" in a story is a day, as HeidelTime has it. "The following week" is not.
    boolean weeksFromDay =
        Math.abs(steps) > 1 && !timeline.usesDct(cir) && !timeline.last("day", cir).isEmpty();
    if (unit.equals("week-WE") || unit.equals("week") && !weeksFromDay) {
      return Counting.week(timeline.references(cir), steps)
          + unit.substring("week".length())
          + rest;
    }
    // HeidelTime counts better from an earlier value than from a DCT, so the DCT poses as one.
    String offset = Cir.spell("REF-" + unit + (steps < 0 ? "-MINUS-" : "-PLUS-") + Math.abs(steps));
    String value = stock.specify(offset, "", "narrative", null, timeline.references(cir));
    if (cir.from.equals("REFUNIT") && unit.equals("year") && rest.isEmpty()) {
      return value
          + timeline.last("dateYear", cir).replaceFirst("(BC)?\\d{4}", "").replaceFirst("T.*", "");
    }
    return (unit.equals("quarter") ? carryQuarters(value) : value) + rest;
  }

  /** Years have four digits, and HeidelTime counts into BC only by months, years and more. */
  private boolean leavesCalendar(Cir cir, String unit, double count) {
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
  private String weekday(Cir cir, String tense) {
    int wanted = DayOfWeek.valueOf(cir.name.toUpperCase(Locale.ROOT)).getValue();
    String day = timeline.last("day", cir);
    if (day.isEmpty()) {
      return "XXXX-WXX-" + wanted;
    }
    int order = wanted - DayOfWeek.SATURDAY.plus(DateCalculator.getWeekdayOfDate(day)).getValue();
    boolean ahead = order > 0 ? !tense.equals("PAST") : order < 0 && tense.endsWith("FUTURE");
    String from = cir.from.equals("this") && ahead ? "next" : cir.from;
    return timeline.specify(new Cir(Cir.spell(from + "-" + cir.name)), tense);
  }

  /** With no reference, HeidelTime forgets the month too. It also takes a zone for the day. */
  private String month(Cir cir, String tense) {
    Cir day = new Cir(cir.text.substring(0, cir.text.length() - cir.rest.length()));
    String value = timeline.specify(day, tense) + cir.rest;
    if (!value.startsWith("XXXX-XX")) {
      return value;
    }
    int number = Month.valueOf(cir.name.toUpperCase(Locale.ROOT)).getValue();
    return String.format("XXXX-%02d", number) + value.substring("XXXX-XX".length());
  }

  /**
   * Last spring, seen from summer, is this year's. January's winter comes before its year's spring.
   */
  private String season(Cir cir) {
    String name = cir.name;
    boolean last = cir.from.equals("last");
    String now = timeline.last("season", cir);
    if (now.isEmpty()) {
      return "XXXX-" + name;
    }
    int year = Integer.parseInt(now.substring(0, 4));
    boolean earlyWinter =
        now.endsWith("WI") && timeline.last("month", cir).matches(now.substring(0, 5) + "0[12]");
    if (earlyWinter && !name.equals("WI") || now.endsWith("SU") && last && name.equals("SP")) {
      return String.format("%04d-%s", earlyWinter && last ? year - 1 : year, name);
    }
    return timeline.specify(cir, "");
  }

  /** HeidelTime compares a coming quarter or half the wrong way round, but not its last month. */
  private String partOfYear(Cir cir, String tense) {
    String kind = cir.name;
    int number = Integer.parseInt(cir.rest);
    if (!tense.endsWith("FUTURE") && !(tense.isEmpty() && timeline.domain().equals("colloquial"))) {
      return timeline.specify(cir, tense);
    }
    String month = String.format("-%02d", number * (kind.equals("Q") ? 3 : 6));
    String value = timeline.specify(new Cir(Cir.spell("year" + month)), "FUTURE");
    return value.substring(0, value.length() - month.length()) + "-" + kind + number;
  }

  /**
   * Gives the century of a two-digit year or a decade: that of a story set in another century than
   * the DCT, and else the one that puts it near the DCT. '95 is 1995.
   */
  private String century(Cir cir, String tense) {
    String digits = cir.name;
    String told = "";
    if (!timeline.usesDct(cir) && !timeline.last("century", cir).isEmpty()) {
      told = stock.specify(Cir.spell("century"), "", "narrative", null, timeline.references(cir));
    }
    if (timeline.dct() == null || !timeline.dct().startsWith(told)) {
      return told.isEmpty() ? "19" : told;
    }
    boolean decade = digits.length() == 1;
    int ahead = tense.equals("FUTURE") ? 30 : decade ? -10 : tense.equals("PAST") ? 0 : 20;
    int latest = Integer.parseInt(timeline.dct().substring(0, 4)) + ahead;
    return String.format("%02d", (latest - Integer.parseInt(digits) * (decade ? 10 : 1)) / 100);
  }
}
