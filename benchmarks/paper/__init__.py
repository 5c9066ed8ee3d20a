"""Section V of the paper, repeated on the public leads: ``python -m benchmarks.paper``."""
