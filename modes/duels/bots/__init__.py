"""The site's own players: their levels, and how they play."""
