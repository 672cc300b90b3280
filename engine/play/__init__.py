"""A game as it is played: its history, the moves of a line, its score, its review and its save."""
