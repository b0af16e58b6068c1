"""Shared tables: one game that two to four people play together."""
