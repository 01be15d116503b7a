"""Gives each SDK the peer that a scenario names, and joins what both ends saw into that SDK's outcome.

The peer is a fixed release in a runner of its own, never a build under test. So an outcome depends on one SDK alone.
"""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress

import msgspec
from msgspec.structs import replace

from parity.common.errors import ParityError
from parity.engine.serving import with_extras
from parity.model.components.a2a import JSON_RPC, A2a, Request, release_of
from parity.model.outcome import Json
from parity.model.sdks import Sdk
from parity.runners.pool import Pool
from parity.runners.protocol import Job, Player, Reply
from parity.strands.components.a2a import joined
from parity.targets import Lock, provision
from parity.wire.a2a.relay import Relay
from parity.wire.a2a.session import Session

_PEER_TIMEOUT = 60.0  # seconds; it also waits for the other end
_SHAPE_ERRORS = (msgspec.DecodeError, AttributeError, LookupError, TypeError)


class _Peer:
    """A release's runner, which plays one script at a time."""

    def __init__(self, name: str, closing: ExitStack) -> None:
        self.sdk, version = release_of(name)
        self.targets = {self.sdk: provision(self.sdk, version, lock=Lock())}
        self._pool = closing.enter_context(Pool(self.targets, _PEER_TIMEOUT))
        self._busy = threading.Lock()

    def start(self, threads: ThreadPoolExecutor) -> Future[None]:
        """It imports A2A first, so that no SDK's time runs out while it waits for that."""
        idle = {"agent": {"a2a": {"role": "idle"}}, "tools": [], "hooks": [], "model": [], "steps": [{"do": []}]}
        return threads.submit(self._warm, with_extras(Job(_raw(idle), frozenset(["extra.a2a"])), self.targets))

    def _warm(self, job: Job) -> None:
        with suppress(ParityError):  # each scenario that needs it says why it cannot play
            self.play(job)

    def play(self, job: Job) -> Reply:
        with self._busy:
            ((_, replies),) = self._pool.play([job])
        return replies[self.sdk]


class _Pairing:
    """One SDK under test and its peer, in one scenario."""

    def __init__(self, job: Job, peer: _Peer | None, relay: Relay) -> None:
        self._job, self._peer = job, peer
        self._settings = _settings_of(job)
        self._peers_reply: Reply | None = None
        self.session = Session(self._play_peer)
        relay.add(self.session)

    def _play_peer(self, session: Session) -> None:
        try:
            if self._peer:
                role = "server" if self._settings.server else "client"
                self._peers_reply = self._peer.play(_part(self._job, role, {self._peer.sdk: session.url}))
            else:
                self._send_requests(session)
        except Exception as error:
            self._peers_reply = Reply(error=repr(error))
        if self._peers_failure():
            session.abort()

    def _send_requests(self, session: Session) -> None:
        for step in msgspec.json.decode(self._job.script)["steps"]:
            session.meet()
            for request in msgspec.convert(step["prompt"], list[Request]):
                session.send(request)
            session.meet()

    def _peers_failure(self) -> str | None:
        if not (reply := self._peers_reply):
            return None
        if reply.lacks:
            return f"It lacks {', '.join(reply.lacks)}."
        return reply.error or msgspec.json.decode(reply.outcome).get("setupError", {}).get("message")

    def outcome(self, own: Reply) -> Reply:
        self.session.close()
        if own.error is not None or own.lacks:
            return own
        if failure := self._peers_failure():
            return Reply(own.id, error=f"Its A2A peer, {self._settings.peer}, could not play its part.\n{failure}")
        with suppress(*_SHAPE_ERRORS):  # the judge says what is wrong with it
            texts = (bytes(reply.outcome).decode() for reply in (own, self._peers_reply or Reply()))
            ours, theirs = (msgspec.json.decode(self.session.labelled(text)) for text in texts)
            return replace(own, outcome=_raw(joined(self._settings, ours, theirs, self.session.steps)))
        return own


def play(player: Player, jobs: Sequence[Job]) -> Iterator[tuple[int, dict[Sdk, Reply]]]:
    own = {index: job for index, job in enumerate(jobs) if "component.a2a" in job.needs}
    with ExitStack() as closing:
        names = {_settings_of(job).peer for job in own.values()} - {JSON_RPC}
        peers = {name: _Peer(name, closing) for name in sorted(names)}
        threads = closing.enter_context(ThreadPoolExecutor())
        started = tuple(peer.start(threads) for peer in peers.values())
        relay = Relay()
        closing.callback(relay.close)
        placed, pairings = list(jobs), {}
        for index, job in own.items():
            settings, peer = _settings_of(job), peers.get(_settings_of(job).peer)
            for_peer = with_extras(job, peer.targets) if peer else job
            pairings[index] = {sdk: _Pairing(for_peer, peer, relay) for sdk in player.targets}
            urls = {sdk: one.session.url for sdk, one in pairings[index].items()}
            placed[index] = replace(_part(job, "client" if settings.server else "server", urls), after=started)
        for index, replies in player.play(placed):
            if index in pairings:
                replies = {sdk: pairings[index][sdk].outcome(reply) for sdk, reply in replies.items()}
            yield index, replies


def _settings_of(job: Job) -> A2a:
    return msgspec.convert(msgspec.json.decode(job.script)["agent"]["a2a"], A2a)


def _part(job: Job, role: str, urls: dict[Sdk, str]) -> Job:
    """A runner is told its role and the relay's address, and not who is at the other end."""
    script = msgspec.json.decode(job.script)
    settings = {key: value for key, value in script["agent"]["a2a"].items() if key not in ("server", "client")}
    settings = {"name": "clerk", "description": "Answers questions.", **settings, "role": role, "urls": urls}
    if role == "server":
        # At most one for the card, and one for each request.
        prompts = (step["prompt"] for step in script["steps"])
        agents = 1 + sum(len(prompt) + 1 if isinstance(prompt, list) else 1 for prompt in prompts)
        script["agent"]["a2a"] = {**settings, "agents": agents}
        script["steps"] = [{"prompt": ""} for _ in script["steps"]]
    else:
        script |= {"agent": {"a2a": settings}, "tools": [], "hooks": [], "model": []}
    return replace(job, script=_raw({**script, "reaches": list(urls.values())}))


def _raw(value: Json) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))
