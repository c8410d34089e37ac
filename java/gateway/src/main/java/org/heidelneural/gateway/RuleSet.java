package org.heidelneural.gateway;

/** Where one language's resources lie. Within a JVM, a name always means the same files. */
class RuleSet {
  String language;

  /** A user's folder that holds rules, repattern and normalization; null for HeidelTime's jar. */
  String folder;
}
