package de.unihd.dbs.heideltime.standalone;

import java.util.Locale;

/** What {@code process} returns, unless it is given a formatter. */
public enum OutputType {
  TIMEML,
  XMI;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
