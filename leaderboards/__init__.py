"""Who did best: leaderboards over the results of games."""
