"""From CIRs to values: reference and direction, HeidelTime's code, calendar steps and links."""
