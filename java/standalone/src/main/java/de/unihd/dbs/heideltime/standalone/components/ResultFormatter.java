package de.unihd.dbs.heideltime.standalone.components;

import org.apache.uima.jcas.JCas;

/** Turns a tagged document into what {@code process} returns. */
public interface ResultFormatter {
  String format(JCas jcas) throws Exception;
}
