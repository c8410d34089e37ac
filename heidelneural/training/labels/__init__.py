"""Making labels: by rules, from phrasebooks, across parallel text, and by review."""
