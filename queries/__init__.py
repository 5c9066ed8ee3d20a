"""Every SPARQL query that kgverb sends, as .rq templates."""
