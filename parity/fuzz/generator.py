"""Generates scenarios: a plain one, or one of the suite's, with up to three mutations."""

from collections.abc import Iterator, Sequence
from itertools import count

import msgspec
from hypothesis import HealthCheck, Phase, given, seed, settings, strategies
from hypothesis.configuration import set_hypothesis_home_dir

from parity.common.components import provided
from parity.common.errors import ParityError, suggest
from parity.fuzz import loop_mutations, provider_mutations, use_mutations  # noqa: F401  register their mutations
from parity.fuzz.choices import Choices
from parity.fuzz.mutations import MEMBER_MUTATIONS, MUTATIONS
from parity.fuzz.one_agent import one_agent
from parity.fuzz.playable import bare, playable
from parity.fuzz.teams import TEAMS
from parity.model.components import COMPONENTS
from parity.model.fixture import Fixture
from parity.model.outcome import Json
from parity.model.scenario import Scenario
from parity.targets import store

for _component in COMPONENTS:
    provided("fuzz", _component, "can_play")  # imports it, which registers its mutations

BATCH_SIZE = 250
FEATURES = {**{feature: len(own) for feature, own in MUTATIONS.items()}, **dict.fromkeys(TEAMS, 3)}  # with weights
_SPARE_TURNS = 3
_LARGEST_FIXTURE = 3000  # characters; a larger one costs more to play and to shrink than it adds


def scenarios(features: Sequence[str] = (), suite: Sequence[Scenario] = ()) -> strategies.SearchStrategy[Json]:
    small = ((one.feature, data) for one in suite if len(str(data := bare(one.fixture))) <= _LARGEST_FIXTURE)
    usable = [(feature, data) for feature, data in small if playable(data)]
    known = {*FEATURES, *(feature for feature, _ in usable if feature)}
    for feature in sorted(set(features) - known):
        raise ParityError(f"Nothing can be generated for the feature '{feature}'.", suggest(feature, known))
    fixtures = [data for feature, data in usable if not features or feature in features]
    # A feature that has no mutations is reached through its fixtures alone.
    weighted = [feature for feature in sorted(set(features or FEATURES)) for _ in range(FEATURES.get(feature, 0))]
    related = [change for feature, own in MUTATIONS.items() if feature in weighted for change in own]
    everything = [change for own in MUTATIONS.values() for change in own]

    def scenario(rng: Choices) -> Json:
        fixture: Json
        if fixtures and (not weighted or rng.one_in(10)):
            fixture, pools = rng.pick(fixtures), [everything]
        elif (feature := rng.choice(weighted)) in TEAMS:
            fixture, pools = TEAMS[feature](rng), [everything] * rng.one_in(3)
        else:
            fixture = one_agent(rng, pauses=feature == "interrupts" or rng.one_in(5))
            pools = [MUTATIONS[feature], *[related] * rng.choice([0, 0, 0, 1, 1, 2])]
        agents = list(_agents(fixture, in_swarm=False))
        for pool in pools if agents else ():
            agent, _ = rng.choice(agents)
            # A member has no steps of its own, and a mutation sees those of the whole scenario.
            rng.choice(pool if agent is fixture else MEMBER_MUTATIONS)(rng, {**agent, "steps": fixture["steps"]})
        for agent, spare_turn in agents:
            agent["model"] += [spare_turn] * _SPARE_TURNS
            for tool in agent["tools"]:
                _drop_unreached(tool.get("do", []))
        return fixture

    # A draw for each choice takes four times as long, and no rule of the language needs one.
    return strategies.binary(min_size=64, max_size=64).map(Choices).map(scenario)


def _drop_unreached(actions: list[Json]) -> None:
    for index, action in enumerate(actions):
        if "calls" not in action and action.keys() & {"return", "returnState", "throw"}:
            del actions[index + 1 :]


def _agents(owner: Json, *, in_swarm: bool) -> Iterator[tuple[Json, Json]]:
    """Each single agent, with the keys that mutations rely on, and a turn that ends its invocation."""
    if "graph" not in owner and "swarm" not in owner:
        owner |= {"agent": {}, "tools": [], "hooks": [], "model": [], "agents": []} | owner
        yield owner, {"handoff": {"message": "more"}} if in_swarm else {"text": "more"}
    for member in owner.get("agents", ()):
        yield from _agents(member, in_swarm="swarm" in owner)


def batches(strategy: strategies.SearchStrategy[Json], search_seed: int) -> Iterator[list[Fixture]]:
    """Endless, and the same for the same seed. Mutations that contradict each other give no fixture."""
    set_hypothesis_home_dir(store.home() / "hypothesis")  # or it leaves a folder in the user's
    drawn: dict[bytes, Json] = {}

    @settings(
        max_examples=BATCH_SIZE,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def draw(data: Json) -> None:
        drawn[msgspec.json.encode(data)] = data

    for number in count():
        drawn.clear()
        seed(f"{search_seed}/{number}")(draw)()
        yield [fixture for data in drawn.values() if (fixture := playable(data))]
