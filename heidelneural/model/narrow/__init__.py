"""Models of format 2: narrow convolutions over words, and a small slot transformer."""
