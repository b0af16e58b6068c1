"""Games: the rules, the solver, the stored log and the playing socket."""
