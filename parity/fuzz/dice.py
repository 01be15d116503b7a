"""The choices that make a scenario, read off bytes that Hypothesis draws.

One draw for each choice would be slower, and Hypothesis would spend five examples in six on near copies of the sixth.
"""

import struct
from collections.abc import Sequence
from itertools import cycle
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")
TAPE_BYTES = 160


class Dice:
    def __init__(self, tape: bytes) -> None:
        self._rolls = cycle(struct.unpack(f"<{len(tape) // 2}H", tape))

    def below(self, limit: int) -> int:
        return int(next(self._rolls)) % max(limit, 1)

    def one_in(self, chances: int) -> bool:
        return self.below(chances) == chances - 1

    def among(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def pick(self, usual: Sequence[Any], odd: Sequence[Any] = (), one_in: int = 6) -> Any:
        """A copy of a JSON value. Odd ones tend to part the runs by a known gap, and so are kept rare."""
        return msgspec.to_builtins(self.among(odd if odd and self.one_in(one_in) else usual))
