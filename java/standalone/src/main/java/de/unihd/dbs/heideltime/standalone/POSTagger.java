package de.unihd.dbs.heideltime.standalone;

/** spaCy stands in for every tagger where tokens are needed, and its plain tokenizer for none. */
public enum POSTagger {
  STANFORDPOSTAGGER,
  TREETAGGER,
  HUNPOS,
  NO
}
