"""The stage that every grid goes through, from decorated text to a table of signs."""
