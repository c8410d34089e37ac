package org.heidelneural.uima;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.uima.cas.CAS;
import org.apache.uima.cas.text.AnnotationFS;
import org.heidelneural.uima.Document.Timex;

/** Repeats dates and times as DKPro's named entities, with the TIMEX3 value as the identifier. */
final class DkproWriter {
  private DkproWriter() {}

  static void write(CAS view, List<Timex> timexes) {
    write(view, timexes, "DATE", Names.DKPRO_DATE);
    write(view, timexes, "TIME", Names.DKPRO_TIME);
  }

  private static void write(CAS view, List<Timex> timexes, String timexType, String entityType) {
    Map<List<Integer>, AnnotationFS> old = new HashMap<>();
    Structures.select(view, entityType).forEach(each -> old.put(Structures.span(each), each));
    for (Timex timex : timexes) {
      if (timex.type.equals(timexType)) {
        AnnotationFS entity = old.get(List.of(timex.start, timex.end));
        if (entity == null) {
          entity = Structures.add(view, entityType, timex.start, timex.end);
          Structures.set(entity, "value", timexType);
        }
        Structures.set(entity, "identifier", timex.value);
      }
    }
  }
}
