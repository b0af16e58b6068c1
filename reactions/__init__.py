"""Reactions that are left on finished games. Those at a shared table are never stored."""
