"""Players' reports, and the queue in which staff decide them and flagged wins."""
