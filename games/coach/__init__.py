"""What the site asks the solver: par, verdicts and reviews."""
