"""What sockets share: their base class, news, feeds and periodic checks."""
