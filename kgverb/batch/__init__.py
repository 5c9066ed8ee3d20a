"""Long lists: reading them, sharing them out, and writing results that can be resumed."""
