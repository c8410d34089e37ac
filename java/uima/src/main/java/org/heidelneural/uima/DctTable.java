package org.heidelneural.uima;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads names and dates from the columns with such headings, or else from the first two. */
final class DctTable {
  private static final List<String> NAMES = List.of("id", "documentid", "file", "filename", "name");
  private static final List<String> DATES = List.of("dct", "date");

  private DctTable() {}

  static Map<String, String> read(Path file) throws Failure {
    Map<String, String> table = new HashMap<>();
    int name = 0;
    int date = 1;
    for (CSVRecord row : rows(file)) {
      if (column(row, DATES) >= 0) {
        date = column(row, DATES);
        name = column(row, NAMES) >= 0 ? column(row, NAMES) : date == 0 ? 1 : 0;
        table.clear();
      } else if (row.size() > Math.max(name, date) && !row.get(date).isEmpty()) {
        String earlier = table.put(row.get(name), row.get(date));
        if (earlier != null && !earlier.equals(row.get(date)) && !row.get(name).isEmpty()) {
          throw new Failure(file + ": " + row.get(name) + " has two dates. Keep one.");
        }
      }
    }
    table.remove("");
    if (table.isEmpty()) {
      throw new Failure(file + ": no row has a name and a date. Give the columns id and dct.");
    }
    return table;
  }

  private static List<CSVRecord> rows(Path file) throws Failure {
    try {
      String text = Files.readString(file).replaceFirst("^\uFEFF", "");
      String delimiter =
          Stream.of(",", ";", "\t", "|")
              .max(
                  Comparator.comparingLong(
                      each -> text.lines().limit(100).filter(line -> line.contains(each)).count()))
              .orElseThrow();
      CSVFormat format =
          CSVFormat.DEFAULT
              .builder()
              .setDelimiter(delimiter)
              .setIgnoreSurroundingSpaces(true)
              .build();
      return CSVParser.parse(text, format).getRecords();
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(file + " cannot be read (" + e + "). Set DctFrom to a CSV in UTF-8.", e);
    }
  }

  private static int column(CSVRecord row, List<String> headings) {
    List<String> cells =
        row.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).collect(Collectors.toList());
    return headings.stream().mapToInt(cells::indexOf).filter(at -> at >= 0).findFirst().orElse(-1);
  }
}
