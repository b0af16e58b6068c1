"""The page "Play a friend", which leads to a shared table, a room or a challenge."""
