"""Where facts come from: endpoints, files and rdflib graphs, each read in its dialect."""
