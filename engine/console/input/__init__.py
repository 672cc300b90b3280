"""The "read" of the loop: lines from a prompt or a pipe, and what they ask for."""
