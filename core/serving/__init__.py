"""Sharing a process among requests: who runs now, who waits, and what is read only once."""
