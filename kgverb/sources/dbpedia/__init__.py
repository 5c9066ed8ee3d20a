"""DBpedia: plain RDF that was extracted from Wikipedia's infoboxes."""
