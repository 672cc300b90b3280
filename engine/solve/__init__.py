"""`mines solve`: what is certain in a position from another game."""
