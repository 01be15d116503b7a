"""Mutations that add intervention handlers."""

from parity.fuzz.choices import Choices
from parity.fuzz.components._callbacks import THROWS, in_turn, replies, some_of
from parity.fuzz.mutations import mutation, some_use
from parity.model.components.interventions import HITL_NAME, POINTS
from parity.model.outcome import Json

# Cedar's packages and the judge's prompt are costly, and the suite's scenarios bring both.
LEFT_OUT = {"Interventions.cedar", "Interventions.cedar_of", "Hitl.llm", "RiskModel.system", "RiskModel.judge"}
LEFT_OUT |= {"CedarChange.policies", "CedarChange.reset_counts", "InterventionHandler.awaitable"}
_CEDAR = "policies entities schema tools namespace principal principal_resolver context_enricher on_error files later"
LEFT_OUT |= {f"Cedar.{word}" for word in _CEDAR.split()}
can_play = in_turn
_ANYWHERE: list[Json] = [{"deny": "No"}, {"guide": "Think again"}, {"transform": {"state": {"seen": True}}}]
_ONLY_ON: dict[str, list[Json]] = {
    "beforeToolCall": [
        {"confirm": {"prompt": "Sure?", "response": "ja", "accepts": "ja"}},
        {"confirm": {"prompt": "Sure?", "response": "no"}},
        {"transform": {"input": {"city": "Rome"}}},
        {"interrupt": "approve"},
    ],
    "afterToolCall": [{"transform": {"text": "hidden"}}],
}


def _settings(rng: Choices, fixture: Json) -> Json:
    some_use(rng, fixture)
    fixture["agent"]["executor"] = "sequential"
    return dict(fixture["agent"].get("interventions", {}))


@mutation("interventions", 3)
def _add_a_handler(rng: Choices, fixture: Json) -> None:
    settings = _settings(rng, fixture)
    others = settings.get("handlers", [])
    handler = {"name": f"guard{len(others)}"} | some_of(rng, {"onError": rng.choice(["deny", "proceed"]), "sync": True})
    for point in rng.sample([*POINTS, "beforeToolCall"], 3):
        decisions = replies(rng, _ANYWHERE + _ONLY_ON.get(point, []), [THROWS, {"transform": THROWS}])
        handler[point] = [*decisions, {"proceed": True}]
    fixture["agent"]["interventions"] = settings | {"handlers": [*others, handler]}


@mutation("interventions", 2)
def _ask_a_human(rng: Choices, fixture: Json) -> None:
    settings, answers = _settings(rng, fixture), ["yes", "no", "t", "ja", "always", True]
    hitl = some_of(rng, {"allowedTools": rng.choice([["lookup"], ["*", "!pay"]]), "accepts": "ja"})
    hitl |= rng.pick([{}, {"enableTrust": True}, {"enableTrust": True, "trusts": "always"}])
    hitl |= some_of(rng, {"classifier": replies(rng, [{"requiresHumanInTheLoop": one} for one in (True, False)])})
    if rng.one_in(3):
        fixture["steps"].insert(1, {"resume": [{"name": HITL_NAME, "response": rng.choice(answers)}]})
    else:
        hitl["ask"] = replies(rng, answers, [None, THROWS])
    fixture["agent"]["interventions"] = settings | {"hitl": hitl}
