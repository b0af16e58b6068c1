"""The ways to play beyond a casual game and the daily. Each is an app, and imports no other."""
