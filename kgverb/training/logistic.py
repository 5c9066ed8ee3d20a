"""Logistic regression over sparse features, by AdaGrad."""

from collections import Counter
from collections.abc import Callable, Hashable
from math import exp
from random import Random
from typing import TypeVar

Feature = TypeVar("Feature", bound=Hashable)


def fit(
    examples: list[tuple[dict[Feature, float], float]],
    rate_of: Callable[[Feature], float],
    *,
    fewest_uses: int,
    epochs: int,
    decay: float,
) -> dict[Feature, float]:
    """The weight of each feature that is not rare. An example is its features and a target from 0 to 1."""
    uses = Counter(feature for features, _ in examples for feature in features)
    weights = {feature: 0.0 for feature, count in uses.items() if count >= fewest_uses}
    squares = dict.fromkeys(weights, 1.0)
    rng = Random(0)
    for _ in range(epochs):
        rng.shuffle(examples)
        for features, target in examples:
            known = [(feature, x) for feature, x in features.items() if feature in weights]
            error = 1 / (1 + exp(-sum(weights[feature] * x for feature, x in known))) - target
            for feature, x in known:
                gradient = error * x + decay * weights[feature]
                squares[feature] += gradient * gradient
                weights[feature] -= rate_of(feature) * gradient / squares[feature] ** 0.5
    return weights
