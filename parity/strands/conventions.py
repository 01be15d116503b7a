"""What the judge is handed."""

from collections.abc import Iterator

from parity.common.components import each_provided
from parity.judge.conventions import Conventions
from parity.model.components import COMPONENT_OF
from parity.model.findings import Breach
from parity.model.outcome import Outcome, agent_steps
from parity.model.sdks import Sdk
from parity.strands.errors import crashes
from parity.strands.masks import masked
from parity.strands.neutral import read_outcome
from parity.strands.views import view_of, views_of
from parity.strands.wording import is_wording
from parity.wire.converse_rules import broken_provider_rules


def _broken_rules(outcome: Outcome, sdk: Sdk) -> Iterator[Breach]:
    yield from crashes(outcome, sdk)
    yield from broken_provider_rules(outcome, sdk)
    seen = {COMPONENT_OF[channel] for _, step in agent_steps(outcome) for channel in COMPONENT_OF.keys() & step.keys()}
    for broken_rules in each_provided("strands", sorted(seen), "broken_rules"):
        yield from broken_rules(outcome, sdk)
    if "provider" in outcome:
        from parity.wire.providers import rejections

        yield from rejections(outcome, sdk)


STRANDS = Conventions(read_outcome, _broken_rules, masked, is_wording, view_of, views_of)
