"""The eleven slots that models of format 1 fill."""
