"""Tables as inputs, with a document in each row."""
