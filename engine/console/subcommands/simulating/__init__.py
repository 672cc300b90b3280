"""What `mines simulate` shows: a scoreboard, fields for programs, or one game to watch."""
