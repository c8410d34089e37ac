"""The document's creation time (DCT): reading its spellings, and counting from it."""
