"""`mines simulate`: many games, to compare strategies and bots."""
