"""Players' ratings: the arithmetic, the stored steps, their audit, and how they are shown."""
