package org.heidelneural.bincas;

/** One line with a cause and its fix. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1;

  Refusal(String message) {
    super(message);
  }
}
