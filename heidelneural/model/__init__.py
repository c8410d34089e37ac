"""Neural inference, and the bundled weights."""
