"""The ways in: each thing that the command line starts, and what `import mines` gives."""
