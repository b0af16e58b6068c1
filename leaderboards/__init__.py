"""Who did best: boards over the results of games."""
