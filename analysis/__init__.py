"""The analysis board: any position, its variations, and what wins there. It stores nothing."""
