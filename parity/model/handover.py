"""Where a fixture restarts, and where it goes on in another build."""

from msgspec import UNSET
from msgspec.structs import replace

from parity.model.agents import agents_of
from parity.model.components import COMPONENTS
from parity.model.fixture import Agent, Fixture

NOTHING_HANDED_OVER = "handover.files"  # what a build lacks if the one that was to save never got that far
EARLIER_BEHAVIOUR = "earlier-behaviour"  # the normalisation of a run with --saved-by


def restarts_in(fixture: Fixture) -> list[int]:
    return [index for index, step in enumerate(fixture.steps) if step.restart is not UNSET]


def handover_in(fixture: Fixture) -> int | None:
    """The step from which the other SDK goes on."""
    return next((index for index, step in enumerate(fixture.steps) if step.restart and step.restart.in_), None)


def with_handover(fixture: Fixture, at: int | None) -> Fixture:
    """The same fixture, with that restart as its handover, or with none."""
    steps = [
        replace(step, restart=replace(step.restart, in_="other" if index == at else UNSET)) if step.restart else step
        for index, step in enumerate(fixture.steps)
    ]
    return replace(fixture, steps=steps)


def left_behind(fixture: Fixture) -> list[str]:
    """The words for which a runner or a server holds something that no folder carries to the next runner."""
    agents = [part.agent for part, _, _ in agents_of(fixture)]
    words = [name for name in COMPONENTS if any(_holds_more_than_files(name, agent) for agent in agents)]
    loads = any(operation.load_snapshot is not UNSET for step in fixture.steps for operation in step.do or ())
    if any(step.restart and step.restart.without for step in fixture.steps):
        words.append("without")
    if any(operation.team_state == "load" for step in fixture.steps for operation in step.do or ()):
        words.append("teamState")
    # If that tool pauses, Python's member is still owed the turn that closes its handoff.
    if any(turn.handoff and turn.tool_uses for part, _, _ in agents_of(fixture) for turn in part.model):
        words.append("a handoff beside a tool")
    return [*words, "loadSnapshot"] if loads else words


def _holds_more_than_files(component: str, agent: Agent) -> bool:
    if component == "watch":
        return False
    if component != "context" or agent.context is UNSET:
        return getattr(agent, component) is not UNSET
    storage, offloader = agent.context.storage, agent.context.offloader
    if offloader is not UNSET and offloader.legacy_storage == "memory":
        return True
    return storage is not UNSET and (storage.kind == "memory" or bool(storage.calls))
