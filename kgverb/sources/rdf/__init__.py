"""Plain RDF, in any vocabulary."""
