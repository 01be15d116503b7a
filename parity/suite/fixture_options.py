"""Where a fixture gives options to the SDKs' constructors, and what it may not give."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET

from parity.model.agents import AgentOrTeam, agents_of
from parity.model.fixture import Fixture
from parity.suite.document import Document, Place
from parity.suite.fixture_model_call_rules import model_calls_in

# Words in a key that would have an SDK run code, touch a file or reach a host of the fixture's choosing.
_UNSAFE = re.compile(
    r"\$|(^|_)(url|uri|endpoint|host|proxy|region|paths?|dir|directory|file|folder|command|module|client|session|storage"
    r"|credentials|api|mantle|sandbox|plugins|hooks|handler|printer)(_|$)|(^|_)(model|agent)$|^(id|tools|nodes|edges)$"
)
_PLACE = re.compile(r"\w://|^(~|\.*)[/\\]|^[A-Za-z]:\\|\.\.[/\\]|\.(py|[cm]?[jt]s)$")


class Given(NamedTuple):
    part: AgentOrTeam
    place: Place
    owner: str  # agent, window, summarize, retry, session, graph, swarm, or a provider
    options: dict[str, Any]


def options_in(fixture: Fixture) -> Iterator[Given]:
    for part, place, _ in agents_of(fixture):
        agent, at = part.agent, (*place, "agent")
        found = (
            ((*at, "options"), "agent", agent.options),
            ((*at, "windowOptions"), "window", agent.window_options),
            ((*at, "sessionOptions"), "session", agent.session_options),
            ((*at, "providerOptions"), str(agent.provider), agent.provider_options),
            ((*at, "summarize", "options"), "summarize", agent.summarize and agent.summarize.options),
            ((*at, "retry", "options"), "retry", agent.retry and agent.retry.options),
            ((*place, "graph", "options"), "graph", part.graph and part.graph.options),
            ((*place, "swarm", "options"), "swarm", part.swarm and part.swarm.options),
        )
        yield from (Given(part, where, owner, options) for where, owner, options in found if options)
    for place, call in model_calls_in(fixture):
        if call.options:
            yield Given(fixture, (*place, "options"), str(fixture.agent.provider), call.options)


def check_options(document: Document, fixture: Fixture) -> None:
    for part, place, _ in agents_of(fixture):
        if part.agent.session_options is not UNSET and part.agent.session != "snapshot":
            mend = 'Add "session": "snapshot".'
            raise document.error((*place, "agent", "sessionOptions"), "needs a snapshot session", mend)
    for given in options_in(fixture):
        _check_value(document, given.options, given.place)


def _check_value(document: Document, value: Any, place: Place) -> None:
    mend = "Remove it: a fixture cannot name code, a path or an address."
    if isinstance(value, str) and _PLACE.search(value):
        raise document.error(place, "reads as a path or an address", mend)
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[-. ]", "_", str(key)).lower()
        # Among a request's parameters, `tools` are the provider's own.
        if _UNSAFE.search(words) and (place[-1], key) != ("params", "tools"):
            raise document.error((*place, key), f"'{key}' is the runner's to set", mend)
        _check_value(document, item, (*place, key))
