package de.unihd.dbs.heideltime.standalone;

import java.util.Locale;

/** The kind of text. News and colloquial text need a creation time. */
public enum DocumentType {
  NARRATIVES,
  NEWS,
  COLLOQUIAL,
  SCIENTIFIC;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
