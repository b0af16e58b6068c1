"""What sockets share: their base classes, pubsub, feeds and periodic checks."""
