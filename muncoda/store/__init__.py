"""A network to the graph and back: what should be stored, how that differs from what is, and the order of writing."""
