"""What crosses the network: commands in, states out."""
