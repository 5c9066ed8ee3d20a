"""The SPARQL function ``<urn:kgverb:describe>``."""


def decline(ctx: object, part: object) -> None:
    """An evaluation hook that never applies: rdflib has no entry point for functions, so this loads ours."""
    raise NotImplementedError
