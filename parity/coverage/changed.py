"""Which scenarios reach the lines that a checkout has changed since its base."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from posixpath import join

import msgspec

from parity.common.errors import ParityError
from parity.common.progress import counted
from parity.common.text import count, printable, some
from parity.coverage.figures import Line
from parity.coverage.measure import METERS, measured, unplayable
from parity.engine import Setup, replies_to
from parity.model.handover import handover_in
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES, Sdk
from parity.model.target import Target
from parity.runners.pool import Pool
from parity.targets.changes import changes_since


class Span(msgspec.Struct):
    """Changed lines in one function, with no other changed line between them, that the same scenarios reach."""

    file: str
    function: str
    first: int
    last: int
    reached: bool  # with no scenarios, by importing the SDK
    scenarios: list[str]


class ChangeFigures(msgspec.Struct):
    version: str
    base: str
    executable: int
    reached: int
    spans: list[Span]


def measure_changes(target: Target, base: str, scenarios: Sequence[Scenario], setup: Setup) -> ChangeFigures:
    changes, meter = changes_since(base, target), METERS[target.sdk]
    files = {name: file for name in changes.lines if (file := meter.file_of(target, name)).is_file()}
    figures = ChangeFigures(target.info.version, changes.base, 0, 0, [])
    if not files:
        return figures
    with measured({target.sdk: target}, {target.sdk: list(files.values())}) as (targets, scratch):
        # One runner plays them all, so the order of the replies is that of its turns.
        with Pool(targets, setup.timeout) as pool:
            alone = [one for one in scenarios if handover_in(one.fixture) is None]
            played = list(_play(alone, pool, setup.provider))
        for name, lines in zip(files, meter.lines_of(list(files.values()), scratch), strict=True):
            changed = [line for line in lines if not changes.lines[name].isdisjoint(line.extent)]
            figures.executable += len(changed)
            figures.reached += sum(line.reached for line in changed)
            figures.spans += _spans(join(changes.folder, name), changed, played)
    return figures


def _play(scenarios: Sequence[Scenario], pool: Pool, provider: str | None) -> Iterator[str]:
    for index, replies in counted(replies_to(scenarios, pool, provider), len(scenarios), "Measuring"):
        (reply,) = replies.values()
        if reply.error is not None:
            raise ParityError(unplayable(scenarios[index].id, reply.error), "Fix that first: `parity run` shows it.")
        if not reply.lacks:
            yield scenarios[index].id


def _spans(file: str, lines: Sequence[Line], played: Sequence[str]) -> Iterator[Span]:
    for (function, turns), group in groupby(lines, key=lambda line: (line.function, line.turns)):
        run = list(group)
        names = sorted(played[turn - 1] for turn in turns if turn)
        yield Span(file, function, run[0].number, run[-1].extent[-1], bool(turns), names)


def rendered_changes(figures: dict[Sdk, ChangeFigures]) -> str:
    return "\n\n".join("\n".join(map(printable, _lines(sdk, one))) for sdk, one in figures.items())


def _lines(sdk: Sdk, figures: ChangeFigures) -> Iterator[str]:
    name, since = f"{SDK_NAMES[sdk]} {figures.version}", f"since {figures.base[:8]}"
    if not figures.executable:
        yield f"{name}: no line of code is new {since}."
        return
    yield f"{name}: scenarios reach {figures.reached:,} of {count(figures.executable, 'changed line')} {since}."
    for heading, reached in (("Not reached:", False), ("Reached:", True)):
        spans = [span for span in figures.spans if span.reached == reached]
        yield from [heading] if spans else []
        for span in spans:
            lines = f"{span.first}-{span.last}" if span.last > span.first else span.first
            by = f": {some(span.scenarios, 3) or 'only on import'}" if reached else ""
            yield f"  {span.file}:{lines} {span.function or '(module)'}{by}"
