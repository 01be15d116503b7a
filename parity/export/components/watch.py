"""Only a record holds what `watch` sees, so a program has no line for it."""

from parity.export.program import Actor
from parity.export.setup import Setup
from parity.model.outcome import Json

KNOWN = {"Watch": ""}
NOT_YET = {"Watch": "lastedMs"}


def define(_setup: Setup, _actor: Actor, _settings: Json) -> None:
    pass
