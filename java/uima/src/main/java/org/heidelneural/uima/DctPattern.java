package org.heidelneural.uima;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a date in a name: {@code %d.%m.%Y} gives 2022-03-15 for {@code taz-15.03.2022.txt}. */
final class DctPattern {
  private static final Map<String, String> FIELDS =
      Map.of(
          "%Y", "(?<year>\\d{4})",
          "%m", "(?<month>\\d\\d)",
          "%d", "(?<day>\\d\\d)",
          "%H", "(?<hour>\\d\\d)",
          "%M", "(?<minute>\\d\\d)");

  private final Pattern pattern;

  DctPattern(String parameter) throws Failure {
    // Python spells a named group with a P, and one pattern should serve both.
    String expression = parameter.replace("(?P<", "(?<");
    for (Map.Entry<String, String> field : FIELDS.entrySet()) {
      expression = expression.replace(field.getKey(), field.getValue());
    }
    try {
      pattern = Pattern.compile(expression);
    } catch (PatternSyntaxException e) {
      throw new Failure(
          "DctFrom " + parameter + ": " + e.getDescription() + ". Give a pattern like %Y%m%d.", e);
    }
    long named = Stream.of("year", "month", "day").filter(this::has).count();
    int groups = pattern.matcher("").groupCount();
    boolean matchesDigits = parameter.contains("\\d") || parameter.contains("[");
    boolean unnamedDate = groups == 1 || groups == 3 || (groups == 0 && matchesDigits);
    if (named != 3 && !(named == 0 && unnamedDate)) {
      throw new Failure(
          "DctFrom "
              + parameter
              + " names no full date. Give Type:feature, a CSV file or a pattern like %Y%m%d.");
    }
  }

  String find(String name) {
    Matcher match = pattern.matcher(name);
    if (!match.find()) {
      return null;
    }
    if (!has("year")) {
      return IntStream.rangeClosed(Math.min(1, match.groupCount()), match.groupCount())
          .mapToObj(match::group)
          .collect(Collectors.joining("-"));
    }
    String date = String.join("-", match.group("year"), match.group("month"), match.group("day"));
    String hour = optional(match, "hour");
    String minute = optional(match, "minute");
    return hour == null ? date : date + "T" + hour + ":" + (minute == null ? "00" : minute);
  }

  private String optional(Matcher match, String group) {
    return has(group) ? match.group(group) : null;
  }

  private boolean has(String group) {
    return pattern.pattern().contains("(?<" + group + ">");
  }
}
