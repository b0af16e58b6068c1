"""Clubs, and the events that they and the site run."""
