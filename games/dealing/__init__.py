"""Starting games, and choosing their cards."""
