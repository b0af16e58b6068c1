"""Games: the rules, the solver, the stored log, and live play."""
