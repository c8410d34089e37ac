package org.heidelneural.gateway;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts weeks and clock times, which HeidelTime counts wrongly or not at all. */
final class Counting {
  private static final Pattern DAY = Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)");
  private static final Pattern WEEK = Pattern.compile("(\\d{4})-W(\\d\\d)");
  private static final Pattern CLOCK =
      Pattern.compile("T(\\d\\d):(\\d\\d)(?::(\\d\\d))?(Z|[+-]\\d\\d)?");

  private Counting() {}

  /** Counts from the last day or week in the references. 2021-01-01 lies in 2020-W53. */
  static String week(Collection<String> references, int steps) {
    LocalDate last = null;
    for (String value : references) {
      Matcher week = WEEK.matcher(value);
      if (week.lookingAt()) {
        last = LocalDate.of(number(week, 1), 1, 4).plusWeeks(number(week, 2) - 1);
      } else if (day(value) != null) {
        last = day(value);
      }
    }
    if (last == null) {
      return "XXXX-WXX";
    }
    LocalDate day = last.plusWeeks(steps);
    return String.format(
        "%04d-W%02d",
        day.get(IsoFields.WEEK_BASED_YEAR), day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
  }

  /** "Three hours ago" at 12:00 is at 09:00; from an unknown hour, only whole days are counted. */
  static String clock(Collection<String> references, ChronoUnit unit, int steps) {
    String last = "";
    for (String value : references) {
      last = day(value) != null || CLOCK.matcher(value).find() ? value : last;
    }
    LocalDate day = day(last);
    Duration offset = Duration.of(steps, unit);
    Matcher clock = CLOCK.matcher(last);
    if (!clock.find()) {
      return (day == null ? "XXXX-XX-XX" : day.plusDays(offset.toDays())) + "TXX:XX";
    }
    LocalDateTime time =
        (day == null ? LocalDate.EPOCH : day)
            .atStartOfDay()
            .plusHours(number(clock, 1))
            .plusMinutes(number(clock, 2))
            .plusSeconds(number(clock, 3))
            .plus(offset);
    return (day == null ? "XXXX-XX-XX" : time.toLocalDate())
        + time.format(
            DateTimeFormatter.ofPattern(unit == ChronoUnit.SECONDS ? "'T'HH:mm:ss" : "'T'HH:mm"))
        + (clock.group(4) == null ? "" : clock.group(4));
  }

  /** Gives the day that starts a value, or null. As in HeidelTime, 30 February rolls over. */
  private static LocalDate day(String value) {
    Matcher day = DAY.matcher(value);
    return day.lookingAt()
        ? LocalDate.of(number(day, 1), 1, 1)
            .plusMonths(number(day, 2) - 1)
            .plusDays(number(day, 3) - 1)
        : null;
  }

  private static int number(Matcher match, int group) {
    return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
  }
}
