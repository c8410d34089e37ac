package org.heidelneural.uima;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.uima.cas.CAS;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DctSourceTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @CsvSource({
    "%Y%m%d, APW19980807.0261, , 1998-08-07",
    "%d.%m.%Y_%H%M, , taz-15.03.2022_0930.txt, 2022-03-15T09:30",
    "%Y/%m/%d, 17, file:/news/2022/03/15/a.txt, 2022-03-15",
    "%Y %m %d, , file:/news/2022%2003%2015.txt, 2022-03-15",
    "%Y%m%d, , C:\\20200101\\20220315.txt, 2022-03-15",
    "(\\d{4})_(\\d\\d)_(\\d\\d), a2022_03_15, , 2022-03-15",
    "(?P<day>\\d\\d)(?P<month>\\d\\d)%Y, 15032022, , 2022-03-15",
    "\\d{8}, a20220315, , 20220315",
    "%Y%m%d, undated, file:/100%.txt, "
  })
  void findsADateByAPattern(String pattern, String id, String uri, String dct) throws Exception {
    assertEquals(dct, find(pattern, id, uri));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"a, b\",2022-03-15\nc,2020-01-01",
        "\uFEFFDate;Title;File\r\n2022-03-15;\"x;y\";a, b.txt\r\n\r\n",
        "id\tdct\nnews/a, b\t2022-03-15\nc\t\n"
      })
  void findsADateInATable(String table) throws Exception {
    String file = Files.writeString(folder.resolve("dates.CSV"), table).toString();
    assertEquals("2022-03-15", find(file, "17", "file:/data/news/a,%20b.txt"));
    assertEquals(null, find(file, "18", "file:/data/news/other.txt"));
  }

  @ParameterizedTest
  @CsvSource({
    "%Y-%m, names no full date",
    "today, names no full date",
    "(%Y%m%d, Unclosed group",
    "missing.csv, cannot be read"
  })
  void refusesASourceThatGivesNoDate(String parameter, String cause) {
    Failure failure = assertThrows(Failure.class, () -> DctSource.parse(parameter));
    assertTrue(failure.getMessage().contains(cause), failure.getMessage());
  }

  @Test
  void refusesTwoDatesForOneName() throws Exception {
    Path file = Files.writeString(folder.resolve("dates.csv"), "a,2020-01-01\na,2021-01-01\n");
    Failure failure = assertThrows(Failure.class, () -> DctSource.parse(file.toString()));
    assertEquals(file + ": a has two dates. Keep one.", failure.getMessage());
  }

  private static String find(String parameter, String id, String uri) throws Exception {
    CAS cas = Fixtures.cas("en", null, "");
    Fixtures.mark(cas, Names.DKPRO_METADATA, "", "documentId", id, "documentUri", uri);
    return DctSource.parse(parameter).find(new Metadata(cas), cas.getTypeSystem());
  }
}
