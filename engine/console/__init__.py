"""Commands, their replies, and the drawing of them. The only importer of rich."""
