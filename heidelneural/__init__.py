"""Find and normalize dates, times, durations and sets in text of any language."""
