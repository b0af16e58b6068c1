"""Events: planning, dealing, playing, scoring and closing them."""
