"""The second engine: a grammar induced from triples and text."""
