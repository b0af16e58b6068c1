"""Short lessons on the real table, for someone who has never played."""
