"""The unmodified HeidelTime, in a JVM of its own."""
