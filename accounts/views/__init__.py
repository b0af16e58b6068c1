"""The pages of accounts: signing up, and a signed-in player's own pages."""
