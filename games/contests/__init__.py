"""What races, duels and events share: entering a contest, placing its attempts, and its feed."""
