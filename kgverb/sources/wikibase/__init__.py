"""The Wikibase dialect: Wikidata and other instances, with full statements or truthy triples alone."""
