"""Induces a generation grammar from sentences and their triples (Zarrieß and Richardson, 2013)."""
