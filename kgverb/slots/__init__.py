"""What predicates mean, and the phrases that say exactly that."""
