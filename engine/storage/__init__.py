"""What is kept on disk: files, unfinished games and records."""
