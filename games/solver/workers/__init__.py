"""A pool of processes with priorities, bounds and timeouts, which the standard library's lacks."""
