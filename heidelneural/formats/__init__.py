"""Read documents from files, and write their timexes back."""
