"""Duels: two attempts at one deal, which need not be played at the same time."""
