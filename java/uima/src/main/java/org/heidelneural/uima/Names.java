package org.heidelneural.uima;

import java.util.List;

/** The names of the types that are read and written. */
final class Names {
  private static final String HEIDELTIME = "de.unihd.dbs.uima.types.heideltime.";
  private static final String DKPRO = "de.tudarmstadt.ukp.dkpro.core.api.";

  static final String TIMEX = HEIDELTIME + "Timex3";
  static final String INTERVAL = HEIDELTIME + "Timex3Interval";
  static final String DCT = HEIDELTIME + "Dct";
  static final String SENTENCE = HEIDELTIME + "Sentence";
  static final String TOKEN = HEIDELTIME + "Token";
  static final String SOURCE = HEIDELTIME + "SourceDocInfo";

  static final String DKPRO_METADATA = DKPRO + "metadata.type.DocumentMetaData";
  static final String DKPRO_FIELD = DKPRO + "metadata.type.MetaDataStringField";
  static final String DKPRO_SENTENCE = DKPRO + "segmentation.type.Sentence";
  static final String DKPRO_TOKEN = DKPRO + "segmentation.type.Token";
  static final String DKPRO_DATE = DKPRO + "ner.type.Date";
  static final String DKPRO_TIME = DKPRO + "ner.type.Time";

  static final String DETAILS = "org.heidelneural.type.TimexDetails";

  /** An interval's features for its earliest and latest begin, and its earliest and latest end. */
  static final List<String> BOUNDS =
      List.of("TimexValueEB", "TimexValueLB", "TimexValueEE", "TimexValueLE");

  /** The keys of the fields for a language, domain and DCT that a run's parameters supplied. */
  static final List<String> SUPPLIED =
      List.of("heidelneural.language", "heidelneural.domain", "heidelneural.dct");

  private Names() {}
}
