"""What decides a batch's result, so that two runs, or two machines, can tell whether they agree."""

import hashlib

import orjson

from kgverb.verbalizer import Verbalizer

# Compared by their content, or, as headers may be, renewed between runs.
_NOT_OPTIONS = {"endpoint", "graph", "sample", "mapping", "model", "headers"}


def describe_job(verbalizer: Verbalizer, *, with_source: bool = True) -> dict[str, str]:
    """Digests, which hold no secret, under the words that say how another job differs."""
    settings = verbalizer.settings
    job = {
        "other options": digest(
            {key: value for key, value in vars(settings).items() if key not in _NOT_OPTIONS}
        ),
        "another mapping, model, version of kgverb or calendar year": digest(verbalizer.signature),
    }
    return {"another graph or endpoint": digest(verbalizer.source.fingerprint), **job} if with_source else job


def digest(value: object) -> str:
    return hashlib.sha256(orjson.dumps(value)).hexdigest()
