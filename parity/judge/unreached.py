"""What a fixture scripts and no SDK ever came to. The SDKs then agree on a scenario that nobody meant to write."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import reduce
from typing import Any

from msgspec import UNSET

from parity.judge.expectations import expect_of
from parity.judge.firing import Firing
from parity.judge.near_hits import near_hits
from parity.judge.unplayed_replies import unplayed_replies
from parity.model.agents import AgentOrTeam, Place, agents_of
from parity.model.equality import canonical
from parity.model.findings import IN_THE_FIXTURE, Breach
from parity.model.fixture import Answer, Fixture, Hook, Member, Step, Tool
from parity.model.matchers import matches
from parity.model.outcome import Json, Outcome, agent_steps
from parity.model.pointers import child
from parity.model.sdks import SDKS, Sdk
from parity.model.turns import ToolUse, Turn

Mistake = tuple[Place, str, str]  # where in the fixture, what was wanted, and what happened with the mend
_OTHER_CANCELS = re.compile(rb'"(cancelAgent|abortSignal)":|"signal":"aborted"|"irregular":"endsOnCancel"')
_MARK = 'Correct it, or add "unreached": true if that is the point.'


def unreached(fixture: Fixture, outcomes: Mapping[Sdk, Outcome], *, of_both: bool = True) -> Iterator[Breach]:
    """`of_both` says that `outcomes` has every SDK that can play it. If not, the other may come to the rest."""
    if not of_both:
        mistakes = list(near_hits(fixture, outcomes))
    elif not any(len(outcome["steps"]) == len(fixture.steps) for outcome in outcomes.values()):
        mistakes = list(_ended_early(fixture, list(outcomes.values())))
    else:
        mistakes = list(_steps(fixture, list(outcomes.values())))
        mistakes += _token_counts(fixture, list(outcomes.values()))
        for index, step in enumerate(fixture.steps):
            played = [one for outcome in outcomes.values() for one in outcome["steps"][index : index + 1]]
            mistakes += _within_step(fixture, step, played, ("steps", index))
        mistakes += near_hits(fixture, outcomes)
        for part, place, _ in agents_of(fixture):
            mistakes += _Part(fixture, part, outcomes).mistakes(place)
    for sdk in outcomes:
        for place, wanted, seen in mistakes:
            yield Breach(sdk, "script", reduce(child, place, IN_THE_FIXTURE), wanted, seen)


def _ended_early(fixture: Fixture, outcomes: Sequence[Outcome]) -> Iterator[Mistake]:
    """A fixture with any `expect` must name the error that ended it, which is then what the scenario shows."""
    if outcomes and not fixture.has_expectations:
        played = max(len(outcome["steps"]) for outcome in outcomes)
        why, key = ("The restart before it failed", "error") if played else ("No SDK could be set up", "setupError")
        seen = f'{why}, so this step was not played. Correct that, or expect the "{key}" if it is the point.'
        yield ("steps", played), "a step that is played", seen


def _steps(fixture: Fixture, outcomes: Sequence[Outcome]) -> Iterator[Mistake]:
    for index, step in enumerate(fixture.steps):
        runs = [outcome["steps"] for outcome in outcomes if index < len(outcome["steps"])]
        # The error is then the runner's own, so no `expect` can make it the point.
        unsent = [next(_unsent(step, run[:index], ("steps", index)), None) for run in runs]
        if all(unsent):
            yield from filter(None, unsent[:1])
        elif not step.expects_error and all("error" in run[index] for run in runs):
            seen = 'No earlier step returned this interrupt. Correct it, or expect an "error" if that is the point.'
            for position, answer in enumerate(step.resume or ()):
                if answer.id is not UNSET:
                    yield ("steps", index, "resume", position), "an answer to an interrupt", seen


def _unsent(step: Step, before: Sequence[Mapping[str, Any]], place: Place) -> Iterator[Mistake]:
    """What the runner could not look up in the earlier steps, so that it never called the SDK."""
    if step.resume_checkpoint is True and not any("checkpoint" in one for one in before):
        seen = "No earlier step stopped at one, so no SDK was called. Correct it, or write the block as an object."
        yield place, "a checkpoint to go on from", seen
    raised = [interrupt for one in before for interrupt in one["interrupts"]]
    for position, answer in enumerate(step.resume or ()):
        if answer.id is UNSET and not any(_answers(answer, one) for one in raised):
            seen = 'No earlier step returned this interrupt, so no SDK was called. Correct it, or give a literal "id".'
            yield (*place, "resume", position), "an answer to an interrupt", seen


def _within_step(fixture: Fixture, step: Step, played: Sequence[Mapping[str, Any]], place: Place) -> Iterator[Mistake]:
    """`played` has the step on each SDK."""
    endings = {one.get("stopReason") for one in played}
    if step.leave_at and "left" not in endings and not step.expects_error:
        seen = f'No SDK streamed any {step.leave_at}. Correct it, or expect an "error" if that is the point.'
        yield (*place, "leaveAt"), "a stream that is left", seen
    if step.cancel_at and not _reader_cancelled(fixture, step, played):
        seen = f"No SDK streamed any {step.cancel_at}. Correct it."
        if not step.stream:
            seen = f'Nothing shows that an SDK streamed any {step.cancel_at}. Correct it, or add "stream": true.'
        yield (*place, "cancelAt"), "a stream whose reader cancels", seen
    if step.do:
        begun = max(len(one.get("returned", ())) for one in played) + 1
        if begun < len(step.do):
            seen = "The operation before it failed on every SDK. Correct that one, or move this to a step of its own."
            yield (*place, "do", begun), "an operation that is played", seen


def _reader_cancelled(fixture: Fixture, step: Step, played: Sequence[Mapping[str, Any]]) -> bool:
    """Without the stream, only an ending that nothing else can have caused shows it."""
    if step.stream:
        return any(step.cancel_at in event for one in played for event in one.get("stream", ()))
    endings = {one.get("stopReason") for one in played}
    if step.leave_at == step.cancel_at:
        return "left" in endings
    return "cancelled" in endings and not _OTHER_CANCELS.search(canonical(fixture))


def _token_counts(fixture: Fixture, outcomes: Sequence[Outcome]) -> Iterator[Mistake]:
    if not fixture.agent.client or fixture.agent.client.token_count is UNSET:
        return
    counts = [one for outcome in outcomes for step in outcome["steps"] for one in step.get("tokenCounts", ())]
    is_stated = any("tokenCounts" in expect_of(step, sdk) for step in fixture.steps for sdk in SDKS)
    if not is_stated and not any(one.get("request") for one in counts):
        seen = 'No SDK asked the provider to count. Correct it, or expect the "tokenCounts" if that is the point.'
        yield ("agent", "client", "tokenCount"), "an answer that is asked for", seen


def _answers(answer: Answer, interrupt: Mapping[str, Any]) -> bool:
    return answer.name == interrupt.get("name") and answer.tool_use_id in (UNSET, interrupt.get("toolUseId"))


class _Part:
    """One agent or team, with its own share of each step on each SDK."""

    def __init__(self, fixture: Fixture, part: AgentOrTeam, outcomes: Mapping[Sdk, Outcome]) -> None:
        self._fixture, self._part, self._outcomes = fixture, part, outcomes
        self._runs: dict[Sdk, list[Any]] = {
            sdk: [self._own(step) for step in outcome["steps"]] for sdk, outcome in outcomes.items()
        }

    def _own(self, step: Any) -> Any:
        return step.get("agents", {}).get(self._part.name, {}) if isinstance(self._part, Member) else step

    def mistakes(self, place: Place) -> Iterator[Mistake]:
        part = self._part
        firings = [Firing(part, run) for run in self._runs.values()]
        kinds: dict[str, Sequence[Tool | Hook]] = {"tools": part.tools, "hooks": part.hooks}
        for key, owners in kinds.items():
            for index, owner in enumerate(owners):
                if owner.do and not owner.unreached:
                    yield from self._actions(owner, (*place, key, index), firings)
        for below, seen in unplayed_replies(part, self._runs.values(), self._ruled_out):
            yield (*place, "agent", *below), "a reply that is played", seen
        # A swarm's own closing calls take no turn, so this can only count too many.
        used = max(sum(map(_turns_taken, run)) for run in self._runs.values())
        for index, turn in enumerate(part.model[used:], used):
            if turn.unreached:
                break
            if not _is_spare(turn):
                if not self._ruled_out("modelCalls", [{}]):
                    seen = f"The model was called {_times(used)}, so no SDK came to this turn. {_MARK}"
                    yield (*place, "model", index), "a turn that is played", seen
                return
        if not used and part.model and not any(turn.unreached for turn in part.model) and self._is_forgotten():
            yield (*place, "model", 0), "a member that runs", f"No SDK ran this member. {_MARK}"

    def _is_forgotten(self) -> bool:
        """Whether this is a member that nothing began, and of which no `expect` says so."""
        if not isinstance(self._part, Member) or self._ruled_out("modelCalls", [{}]):
            return False
        name = self._part.name
        for sdk, outcome in self._outcomes.items():
            if "setupError" in outcome:
                return False
            for step, played in zip(self._fixture.steps, outcome["steps"], strict=False):
                events = [event for _, own in agent_steps({"steps": [played]}) for event in own["hookEvents"]]
                if self._own(played).get("hookEvents") or any(event.get("node") == name for event in events):
                    return False
                nodes = expect_of(step, sdk).get("nodes", UNSET)
                if nodes is not UNSET and not matches(nodes, {**played.get("nodes", {}), name: {}}):
                    return False
        return not self._ruled_out("hookEvents", [{"on": "beforeInvocation"}])

    def _actions(self, owner: Tool | Hook, place: Place, firings: Sequence[Firing]) -> Iterator[Mistake]:
        kind = "tool" if isinstance(owner, Tool) else "hook"
        calls = max(firing.calls[id(owner)] for firing in firings)
        if not calls:
            if not all(action.unreached for action in owner.do) and not self._expects_no_more(owner):
                yield place, f"a {kind} that is called", f"No SDK called this {kind}. {_MARK}"
            return
        for index, on in enumerate(owner.also) if isinstance(owner, Hook) else ():
            if not any(on in firing.events for firing in firings):
                yield (*place, "also", index), "an event that fires", f"No SDK fired this event. {_MARK}"
        for index, action in enumerate(owner.do):
            fired = {call for firing in firings for call in firing.fired[id(action)]}
            missed = [call for call in action.calls or () if call not in fired]
            if action.unreached or (fired and not missed):
                continue
            if missed and missed[0] > calls:
                if missed[0] == calls + 1 and self._expects_no_more(owner):
                    continue  # a trap for the call that must not be made
                seen = f"It waits for call {missed[0]}, but the {kind} was called {_times(calls)}."
            elif not missed and any(id(action) in firing.behind_a_pause for firing in firings):
                continue
            elif any(id(action) in firing.without_reply for firing in firings):
                seen = "The model call had failed, so there was no reply to change."
            else:
                seen = f"An earlier action always ended {f'call {missed[0]}' if missed else 'the call'} first."
            yield (*place, "do", index), "an action that fires", f"{seen} {_MARK}"

    def _expects_no_more(self, owner: Tool | Hook) -> bool:
        if isinstance(owner, Hook):
            return self._ruled_out("hookEvents", [{"on": owner.on, "node": owner.node}])
        uses = [use for turn in self._part.model for use in turn.tool_uses if use.name == owner.name]
        if self._is_asked_for_amiss(owner, uses):
            return False
        return self._ruled_out(
            "toolRuns", [{"name": owner.name, "id": use.id} for use in uses] or [{"name": owner.name}]
        )

    def _is_asked_for_amiss(self, tool: Tool, uses: Sequence[ToolUse]) -> bool:
        """Whether a slip in the model's turn is what kept it from running, whatever else should have."""
        if not uses:
            asked = {use.name for turn in self._part.model for use in turn.tool_uses}
            unknown = asked - {one.name for one in self._part.tools}
            return bool(get_close_matches(tool.name, unknown, cutoff=0.66))
        required = tool.parameters.get("required") if tool.parameters else None
        needed = {key for key in required if isinstance(key, str)} if isinstance(required, list) else set()
        inputs = [use.input if isinstance(use.input, dict) else {} for use in uses]
        return all(
            any(get_close_matches(key, given.keys() - needed, cutoff=0.75) for key in needed - given.keys())
            for given in inputs
        )

    def _ruled_out(self, channel: str, entries: list[Json]) -> bool:
        """Whether an `expect` says that this does not happen: one such entry more would break it."""
        steps = self._fixture.steps
        # What is ruled out at a pause may well be meant to happen after it.
        first = max((index for index, step in enumerate(steps) if step.resume or step.resume_checkpoint), default=0)
        for sdk, run in self._runs.items():
            for step, played in zip(steps[first:], run[first:], strict=False):
                wanted = self._own(expect_of(step, sdk)).get(channel, UNSET)
                if wanted is not UNSET and any(not matches(wanted, [one, *played.get(channel, ())]) for one in entries):
                    return True
        return False


def _turns_taken(step: Json) -> int:
    """On the wire, each further request within a call takes a turn too."""
    return max(len(step["modelCalls"]), len(step.get("requests", ())))


def _is_spare(turn: Turn) -> bool:
    """Plain text is there to end a loop that goes on for longer than it should."""
    return turn == Turn(text=turn.text, usage=turn.usage, latency_ms=turn.latency_ms)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
