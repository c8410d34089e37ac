"""One's own words: phrases with a meaning that wins over the model's and the rules'."""
