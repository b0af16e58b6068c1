"""Who may see a game, who gets the solver, and how often anyone may ask."""
