"""The way of a line: it is read, parsed and evaluated, and its reply is shown."""
