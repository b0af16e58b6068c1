"""Play over sockets."""
