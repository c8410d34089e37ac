package org.heidelneural.gateway;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Steers HeidelTime around its anchoring bugs.
 *
 * <p>Most corrections put another question to HeidelTime, or mend its answer. Only weeks and clock
 * times, which it counts wrongly or not at all, are counted here. Examples assume news with the DCT
 * 2022-03-15.
 */
final class Corrections {
  private static final Pattern HOLIDAY = Pattern.compile("(.*)(-\\d\\d-00 funcDateCalc.*\\))(T.*)?");
  private static final Pattern RELATIVE =
      Pattern.compile(
          "UNDEF-(?<from>this|last|next|REF|REFUNIT)"
              + "-(?<unit>second|minute|hour|day|week-WE|week|month|quarter|year|decade|century)"
              + "(?:-(?<sign>PLUS|MINUS)-(?<count>\\d+))?(?<rest>.*)");
  private static final Pattern THIS_WEEKDAY = Pattern.compile("UNDEF-this-([a-z]+day)(T.*)?");
  private static final Pattern OPEN_PART = Pattern.compile("UNDEF-year-([QH])(\\d)");
  private static final Pattern OPEN_CENTURY = Pattern.compile("UNDEF-century(\\d\\d?)(.*)");
  private static final Pattern QUARTER = Pattern.compile("(-?\\d+)-Q(-?\\d+)(.*)");
  private static final Pattern CLOCK = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:T(\\d\\d):(\\d\\d)(?::(\\d\\d))?)?");

  private final StockAnchoring stock;
  private final Timeline timeline;

  Corrections(StockAnchoring stock, Timeline timeline) {
    this.stock = stock;
    this.timeline = timeline;
  }

  String anchor(String given, String tense) {
    String cir = respell(given);
    Matcher match = HOLIDAY.matcher(cir);
    if (match.matches()) {
      String time = match.group(3) == null ? "" : match.group(3);
      return holiday(match.group(1), match.group(2), tense) + time;
    }
    if ((match = RELATIVE.matcher(cir)).matches()) {
      return relative(match);
    }
    if ((match = THIS_WEEKDAY.matcher(cir)).matches()) {
      return thisWeekday(cir, match.group(1), tense);
    }
    if ((match = OPEN_PART.matcher(cir)).matches()) {
      return partOfYear(cir, match.group(1), Integer.parseInt(match.group(2)), tense);
    }
    if ((match = OPEN_CENTURY.matcher(cir)).matches()) {
      return century(cir, match.group(1), tense) + match.group(1) + match.group(2);
    }
    if (cir.matches("UNDEF-year(?!-(\\d\\d|SP|SU|FA|WI)(-|$)).*")) {
      return year(cir) + cir.substring("UNDEF-year".length());
    }
    return timeline.specify(season(cir), tense);
  }

  /** Gives the spelling that HeidelTime's anchoring knows, for those of some rule sets. */
  private static String respell(String cir) {
    return cir.replace("-weekend", "-week-WE")
        .replace("-plus-", "-PLUS-")
        .replaceFirst("-(minus|LESS)-", "-MINUS-")
        .replaceFirst("UNDEF-year-00-00 decadeCalc\\((\\d)\\d*\\)", "UNDEF-century$1");
  }

  private String mentioned(String unit, String cir) {
    return stock.lastMentioned(unit, timeline.references(cir));
  }

  /** An open year with no month is the year of the reference. HeidelTime gives 0 without a DCT. */
  private String year(String cir) {
    String year = mentioned("year", cir);
    return year.isEmpty() ? "XXXX" : year;
  }

  /** The tense is weighed against the holiday's real day: a coming Easter is 2022-04-17. */
  private String holiday(String base, String function, String tense) {
    String year = anchor(base, tense);
    if (!year.matches("\\d{4}")) {
      return year + "-XX-XX";
    }
    String value = stock.calculate(year + function);
    if (!base.equals("UNDEF-year") || !timeline.usesDct(base)) {
      return value;
    }
    String today = mentioned("day", base);
    int order = value.compareTo(value.contains("W") ? isoWeek(LocalDate.parse(today)) : today);
    int shift = tense.endsWith("FUTURE") && order < 0 ? 1 : tense.equals("PAST") && order > 0 ? -1 : 0;
    return stock.calculate(Integer.parseInt(year) + shift + function);
  }

  private String relative(Matcher match) {
    String cir = match.group();
    String from = match.group("from");
    String unit = match.group("unit");
    String rest = match.group("rest");
    boolean counted = match.group("count") != null;
    if (counted && match.group("count").length() > 5) {
      return match.group("sign").equals("PLUS") ? "FUTURE_REF" : "PAST_REF";
    }
    int steps = from.equals("last") ? -1 : from.equals("next") ? 1 : 0;
    if (counted) {
      steps = Integer.parseInt(match.group("count")) * (match.group("sign").equals("PLUS") ? 1 : -1);
    }
    if (List.of("hour", "minute", "second").contains(unit)) {
      return clock(cir, ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT) + "S"), steps);
    }
    // "Two weeks later" in a story is a day, as HeidelTime has it.
    boolean weeksFromDay = counted && !timeline.usesDct(cir) && !mentioned("day", cir).isEmpty();
    if (unit.equals("week-WE") || unit.equals("week") && !weeksFromDay) {
      return week(cir, steps) + unit.substring("week".length()) + rest;
    }
    if (!counted && (timeline.domain().equals("narrative") || !unit.equals("day"))) {
      return timeline.specify(cir, "");
    }
    // HeidelTime counts better from an earlier value than from a DCT, so the DCT poses as one.
    String offset = "UNDEF-REF-" + unit + (steps < 0 ? "-MINUS-" : "-PLUS-") + Math.abs(steps);
    String value = stock.specify(offset, "", "narrative", null, timeline.references(cir));
    if (value.matches("(BC)?\\d{5,}.*") || value.startsWith("BC") && tooOld(unit, steps)) {
      return steps > 0 ? "FUTURE_REF" : "PAST_REF";
    }
    if (from.equals("REFUNIT") && unit.equals("year") && rest.isEmpty()) {
      return value + mentioned("dateYear", cir).replaceFirst("(BC)?\\d{4}", "");
    }
    return carryQuarters(value) + rest;
  }

  /** HeidelTime cuts a decade or century out of its year, which is wrong past four digits. */
  private static boolean tooOld(String unit, int steps) {
    return unit.equals("century") && steps < -100 || unit.equals("decade") && steps < -1000;
  }

  /** 2022-Q0 is 2021-Q4. */
  private static String carryQuarters(String value) {
    Matcher match = QUARTER.matcher(value);
    if (!match.matches()) {
      return value;
    }
    int quarters = 4 * Integer.parseInt(match.group(1)) + Integer.parseInt(match.group(2)) - 1;
    return quarters < 4
        ? "PAST_REF"
        : String.format("%04d-Q%d%s", quarters / 4, quarters % 4 + 1, match.group(3));
  }

  /** A week belongs to the year of its Thursday: 2021-01-01 is in 2020-W53. */
  private String week(String cir, int steps) {
    LocalDate day = null;
    for (String value : timeline.references(cir)) {
      if (value.matches("\\d{4}-\\d\\d-\\d\\d.*")) {
        day = LocalDate.parse(value.substring(0, 8) + "01").plusDays(Long.parseLong(value.substring(8, 10)) - 1);
      } else if (value.matches("\\d{4}-W\\d\\d.*")) {
        day = LocalDate.parse(value.substring(0, 4) + "-01-04").plusWeeks(Long.parseLong(value.substring(6, 8)) - 1);
      }
    }
    return day == null ? "XXXX-WXX" : isoWeek(day.plusWeeks(steps));
  }

  private static String isoWeek(LocalDate day) {
    return String.format(
        "%04d-W%02d", day.get(IsoFields.WEEK_BASED_YEAR), day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
  }

  /** "Three hours ago" at 12:00 is 2022-03-15T09:00; at an unknown hour only the day is known. */
  private String clock(String cir, ChronoUnit unit, int steps) {
    Collection<String> references = timeline.references(cir);
    Matcher last = references.stream().map(CLOCK::matcher).filter(Matcher::lookingAt).reduce((a, b) -> b).orElse(null);
    if (last == null) {
      return "XXXX-XX-XXTXX:XX";
    }
    LocalDate day = LocalDate.parse(last.group(1));
    Duration offset = Duration.of(steps, unit);
    if (last.group(2) == null) {
      return day.plusDays(offset.toDays()) + "TXX:XX";
    }
    LocalDateTime time =
        day.atStartOfDay()
            .plusHours(Long.parseLong(last.group(2)))
            .plusMinutes(Long.parseLong(last.group(3)))
            .plusSeconds(last.group(4) == null ? 0 : Long.parseLong(last.group(4)))
            .plus(offset);
    String seconds = unit == ChronoUnit.SECONDS ? ":ss" : "";
    return time.format(DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm" + seconds));
  }

  /** "This Friday" is the one in this week, 2022-03-18, unless it has passed and is yet to come. */
  private String thisWeekday(String cir, String name, String tense) {
    String day = mentioned("day", cir);
    if (day.isEmpty()) {
      return timeline.specify(cir, tense);
    }
    DayOfWeek wanted = DayOfWeek.valueOf(name.toUpperCase(Locale.ROOT));
    int order = wanted.compareTo(LocalDate.parse(day).getDayOfWeek());
    boolean ahead = order > 0 || order < 0 && tense.equals("FUTURE");
    return timeline.specify(ahead ? cir.replace("-this-", "-next-") : cir, tense);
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

  /** Gives the century that puts a two-digit year, or a decade, near the DCT: '95 is 1995. */
  private String century(String cir, String digits, String tense) {
    if (!timeline.usesDct(cir)) {
      if (mentioned("century", cir).isEmpty()) {
        return "19";
      }
      return stock.specify("UNDEF-century", "", "narrative", null, timeline.references(cir));
    }
    boolean decade = digits.length() == 1;
    int ahead = tense.equals("FUTURE") ? 50 : decade ? -10 : tense.equals("PAST") ? 0 : 20;
    int latest = Integer.parseInt(mentioned("year", cir)) + ahead;
    return String.format("%02d", (latest - Integer.parseInt(digits) * (decade ? 10 : 1)) / 100);
  }

  /** Last spring, seen from summer, and next summer, seen from January, lie in the same year. */
  private String season(String cir) {
    boolean sameYear =
        cir.equals("UNDEF-last-SP") && mentioned("season", cir).endsWith("SU")
            || cir.matches("UNDEF-next-(SP|SU|FA)")
                && mentioned("season", cir).endsWith("WI")
                && mentioned("month", cir).matches(".*-0[12]");
    return sameYear ? cir.replaceFirst("last|next", "this") : cir;
  }
}
