"""The HTTP service: JSON documents, DUUI, INCEpTION and the Java annotator."""
