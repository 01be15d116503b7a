"""Test names as weighted words, so that a snake_case name and an English sentence can be compared."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

Vector = dict[str, float]

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\x00-\x7f]+")
_FILLER = re.compile(
    r"tests?|py|ts|src|strands|an?|the|is|are|be|it|its|to|of|in|on|for|from|by|as|at|and|or|that|when|if|with|via"
    r"|non|do|does|has|have|should|can|correctly|properly|successfully|returns?|handles?|works?"
)
# What the two languages, and their testers, call the same thing.
_SYNONYMS = {
    "raise": "throw reject",
    "error": "exception",
    "null": "none undefined",
    "not": "no without never doesn",
    "dict": "json",
    "list": "array",
    "init": "constructor construct initialization",
    "preserve": "keep retain",
    "invalid": "bad wrong malformed",
    "fire": "emit",
    "cancel": "cancellation",
    "execute": "execution",
    "truncate": "truncation",
    "validate": "validation",
    "compress": "compression",
    "parameter": "param",
}
_CANDIDATES = 300


def _stem(word: str) -> str:
    stem = re.sub(r"(?<=\w{3})(ing|ed|(?<![su])s)$", "", re.sub(r"ie[sd]$", "y", word))
    return re.sub(r"(\w)\1$", r"\1", stem.removesuffix("e"))


_SAME = {_stem(other): _stem(word) for word, others in _SYNONYMS.items() for other in others.split()}


@cache
def _meaning(word: str) -> str:
    return "" if _FILLER.fullmatch(word) else _SAME.get(_stem(word), _stem(word))


def words(text: str) -> list[str]:
    return list(filter(None, (_meaning(word.lower()) for word in _WORD.findall(text))))


def weighted(bags: Sequence[Vector]) -> list[Vector]:
    """Unit vectors in which a rare word counts for more."""
    counts = Counter(word for bag in bags for word in bag)
    rarity = {word: math.log(1 + len(bags) / count) for word, count in counts.items()}
    vectors = []
    for bag in bags:
        vector = {word: weight * rarity[word] for word, weight in bag.items()}
        length = math.hypot(*vector.values())
        vectors.append({word: weight / length for word, weight in vector.items()})
    return vectors


class Index:
    """Finds similar vectors. It looks at a bounded number, by the rarest shared words, so time stays linear."""

    def __init__(self, vectors: Iterable[Vector]) -> None:
        self._vectors = list(vectors)
        self._having: dict[str, list[int]] = defaultdict(list)
        for position, vector in enumerate(self._vectors):
            for word in vector:
                self._having[word].append(position)

    def closest(self, vector: Vector, most: int) -> list[tuple[float, int]]:
        """Similarity and position, best first."""
        found: set[int] = set()
        for having in sorted((self._having.get(word, []) for word in vector), key=len):
            if found and len(found) + len(having) > _CANDIDATES:
                break
            found.update(having[:_CANDIDATES])
        return heapq.nlargest(most, ((similarity(vector, self._vectors[one]), one) for one in found))


def similarity(first: Vector, second: Vector) -> float:
    # fsum, so that the order of a set cannot change the last digit and with it a ranking.
    return math.fsum([first[word] * second[word] for word in first.keys() & second.keys()])
