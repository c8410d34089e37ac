package org.heidelneural.uima;

import org.apache.uima.analysis_engine.AnalysisEngineProcessException;
import org.apache.uima.collection.CollectionException;
import org.apache.uima.resource.ResourceInitializationException;

/** One line with a cause and its fix. It leaves a component as UIMA's exception for that phase. */
final class Failure extends Exception {
  private static final long serialVersionUID = 1;
  private static final String BUNDLE = "org.heidelneural.uima.messages";
  private static final String KEY = "failure";

  Failure(String message) {
    super(message);
  }

  Failure(String message, Throwable cause) {
    super(message, cause);
  }

  ResourceInitializationException atStart() {
    return new ResourceInitializationException(
        BUNDLE, KEY, new Object[] {getMessage()}, getCause());
  }

  AnalysisEngineProcessException in(String document) {
    String message = document == null ? getMessage() : document + ": " + getMessage();
    return new AnalysisEngineProcessException(BUNDLE, KEY, new Object[] {message}, getCause());
  }

  CollectionException inCollection() {
    return new CollectionException(BUNDLE, KEY, new Object[] {getMessage()}, getCause());
  }
}
