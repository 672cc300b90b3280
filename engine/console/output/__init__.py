"""The "print" of the loop: one reply, shown at a terminal, in a transcript or as JSON."""
