package de.unihd.dbs.uima.annotator.heideltime.resources;

import java.util.Locale;

/**
 * HeidelTime's languages. Any other is {@link #WILDCARD}, with the name that was last asked for.
 */
public enum Language {
  ENGLISH,
  GERMAN,
  DUTCH,
  ENGLISHCOLL,
  ENGLISHSCI,
  ITALIAN,
  SPANISH,
  VIETNAMESE,
  ARABIC,
  FRENCH,
  CHINESE,
  RUSSIAN,
  CROATIAN,
  PORTUGUESE,
  ESTONIAN,
  WILDCARD;

  private static final ThreadLocal<String> OTHER = ThreadLocal.withInitial(() -> "");

  /** Takes HeidelTime's name for a language, such as auto-polish, or an ISO code. */
  public static Language getLanguageFromString(String name) {
    for (Language language : values()) {
      if (language != WILDCARD && language.name().equalsIgnoreCase(name)) {
        return language;
      }
    }
    OTHER.set(name);
    return WILDCARD;
  }

  public String getName() {
    return this == WILDCARD ? OTHER.get() : name().toLowerCase(Locale.ROOT);
  }

  public String getResourceFolder() {
    return getName();
  }

  @Override
  public String toString() {
    return getName();
  }
}
