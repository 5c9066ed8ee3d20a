"""The rdflib plugins. rdflib loads them in every program, so they import little."""
