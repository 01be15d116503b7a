"""Tells a slip of the keys from another word."""

import re


def _differing(word: str, other: str) -> tuple[str, str]:
    """What is left of each without the start and the end that they share."""
    start = next((at for at, pair in enumerate(zip(word, other, strict=False)) if len(set(pair)) > 1), None)
    start = min(len(word), len(other)) if start is None else start
    word, other = word[start:], other[start:]
    while word and other and word[-1] == other[-1]:
        word, other = word[:-1], other[:-1]
    return word, other


def is_one_slip(word: str, other: str) -> bool:
    """One letter wrong, missing, extra or swapped. Numbered names and short ones are often alike on purpose."""
    if len(other) < 4 or abs(len(word) - len(other)) > 1:
        return False
    ours, theirs = _differing(word, other)
    if {ours, theirs} == {"-", "_"}:
        return True
    is_swap = len(ours) == 2 and ours == theirs[::-1]
    return (is_swap or max(len(ours), len(theirs)) == 1) and bool(re.fullmatch(r"[^\W\d_]+", ours + theirs))


def is_garbled(text: str, other: str) -> bool:
    """Between the same ends: the same letters, one more or fewer, or another in a long word."""
    if len(other) < 6 or (text[:2], text[-1:]) != (other[:2], other[-1:]):
        return False
    return len(text) != len(other) or len(text) >= 8 or sorted(text) == sorted(other)


def is_typo_of(word: str, other: str) -> bool:
    """For words that may be anybody's, where `top_p` and `top_k`, or `tool` and `tools`, are both meant."""
    is_inside = (word[:1], word[-1:]) == (other[:1], other[-1:]) or sorted(word) == sorted(other)
    return len(other) > 4 and is_inside and is_one_slip(word, other)
