"""The pages of clubs and events."""
