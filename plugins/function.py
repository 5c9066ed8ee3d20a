"""The SPARQL function ``<urn:kgverb:describe>``.

rdflib imports this module in every program that runs a query, so the rest of kgverb waits for the first call.
"""

from typing import Any

IRI = "urn:kgverb:describe"

_GRAPHS_KEPT = 16  # with what is known of their nodes, in a query that visits several


def decline(ctx: object, part: object) -> None:
    """An evaluation hook that never applies: rdflib has no entry point for functions, so this loads ours."""
    raise NotImplementedError


def describe(call: Any, solution: Any) -> Any:
    """``describe(?entity)`` or ``describe(?entity, "short")``, from the query's active graph.

    An entity that cannot be described leaves its variable unbound. Any other error ends the query.
    """
    from rdflib import Literal, URIRef
    from rdflib.plugins.sparql.sparql import SPARQLError

    from kgverb.errors import InputError
    from kgverb.results import Failure

    arguments = call.expr or []
    if len(arguments) not in (1, 2):
        raise InputError(f"<{IRI}> takes an entity and an optional length, not {len(arguments)} arguments")
    if not all(isinstance(argument, URIRef | Literal) for argument in arguments):
        raise SPARQLError("an argument is a blank node or has no value")
    id, *length = map(str, arguments)
    verbalizer = _verbalizer(solution.ctx, *length)
    (result,) = verbalizer.say([id], verbalizer.read([id]))
    if isinstance(result, Failure):
        raise SPARQLError(result.message)
    return Literal(result.text, lang="en")


def _verbalizer(ctx: Any, length: str = "paragraph") -> Any:
    """Kept for one run of one query, so that the next reads the graph afresh."""
    from rdflib import ConjunctiveGraph

    from kgverb.verbalizer import Verbalizer

    kept = ctx.bnodes.setdefault(IRI, {})  # the one object that all solutions of a run share
    key = (None if isinstance(ctx.graph, ConjunctiveGraph) else ctx.graph.identifier, length)
    if key not in kept:
        if len(kept) >= _GRAPHS_KEPT:
            kept.clear()
        kept[key] = Verbalizer(graph=ctx.graph, length=length)
    return kept[key]


def _register() -> None:
    # Not at the top: this import makes rdflib look up ``decline``, which must exist by then.
    from rdflib import URIRef
    from rdflib.plugins.sparql.operators import register_custom_function

    register_custom_function(URIRef(IRI), describe, override=True, raw=True)


_register()
