package de.unihd.dbs.heideltime.standalone.exceptions;

/** News or colloquial text came without a creation time. */
public class DocumentCreationTimeMissingException extends Exception {
  private static final long serialVersionUID = 1;

  public DocumentCreationTimeMissingException() {
    super("news and colloquial text need a creation time. Pass one, or use NARRATIVES.");
  }
}
