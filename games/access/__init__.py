"""Who may see a game, and who gets the solver."""
