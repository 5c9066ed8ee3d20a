"""Which facts to say, in which order, grouped into sentences."""
