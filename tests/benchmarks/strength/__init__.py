"""Measures of how well `best` guesses. They take minutes, and are run one at a time by name."""
