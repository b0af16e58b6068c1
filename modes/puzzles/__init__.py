"""Positions with a proved answer: finding them, serving them and rating them."""
