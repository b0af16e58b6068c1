"""What staff see and change. None of it touches a game's log."""
