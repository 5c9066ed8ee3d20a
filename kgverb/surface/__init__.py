"""Templates filled with their values' forms, and ranked."""
