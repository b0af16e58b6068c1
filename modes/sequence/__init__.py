"""Playing the numbered deals in order, and the map of those that are won."""
