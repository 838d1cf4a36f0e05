"""The campaign file, and everything that is read from it or written to it."""
