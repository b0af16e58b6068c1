"""Head-to-head play: several ordinary games on one deal, and the room around them."""
