"""Badges and medals. The rules are in `table`."""
