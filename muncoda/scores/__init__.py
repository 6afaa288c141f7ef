"""The mathematics applied to one network. A score is a function of a `Multiplex`, and is computed once."""
