"""What `mines` does besides playing a game, such as `mines simulate`."""
