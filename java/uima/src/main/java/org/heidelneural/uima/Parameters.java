package org.heidelneural.uima;

import org.apache.uima.UimaContext;

/** A component's parameters. One that is blank counts as unset. */
final class Parameters {
  private final UimaContext context;

  Parameters(UimaContext context) {
    this.context = context;
  }

  /** Gives a value of any type as text, or null. Several values are joined by commas. */
  String text(String name) {
    Object value = context.getConfigParameterValue(name);
    if (value instanceof String[]) {
      value = String.join(",", (String[]) value);
    }
    return value == null || value.toString().isBlank() ? null : value.toString().strip();
  }

  String text(String name, String fallback) {
    return text(name) == null ? fallback : text(name);
  }

  boolean flag(String name, boolean fallback) throws Failure {
    String value = text(name, String.valueOf(fallback));
    if (!value.matches("(?i)true|false")) {
      throw new Failure(name + " cannot be " + value + ". Set it to true or false.");
    }
    return Boolean.parseBoolean(value);
  }

  int positive(String name, int fallback) throws Failure {
    String value = text(name, String.valueOf(fallback));
    if (!value.matches("[1-9]\\d{0,5}")) {
      throw new Failure(name + " cannot be " + value + ". Give a number from 1 to 999999.");
    }
    return Integer.parseInt(value);
  }
}
