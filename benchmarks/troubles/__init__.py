"""What may trouble a bystander. Each function sets one up, and returns the trouble itself."""
