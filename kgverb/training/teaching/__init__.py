"""Learning from a user's triples and texts: what ``kgverb train`` does."""
