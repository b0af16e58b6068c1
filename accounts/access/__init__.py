"""Who may act for an account: the API's callers, sockets, tokens, and staff."""
