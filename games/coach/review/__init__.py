"""Reviews of games that are over. They claim only what a found line or a proof shows."""
