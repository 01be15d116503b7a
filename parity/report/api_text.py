"""The public surfaces and their findings, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

from parity.common.text import brief, count, printable, styled
from parity.model.result import Result
from parity.model.sdks import OTHER, SDK_NAMES, SDKS, Sdk
from parity.model.surface import Default, Row, SurfaceFinding, What
from parity.report.verdicts import NEXT_STEPS

NEXT_STEP = NEXT_STEPS["changed"]
STANDINGS = {"differs": "differ", "port": "to port", "deliberate": "deliberate", "shared": "shared"}
SHOWN_AS = {
    **{f"{sdk}-only": f"to port from {name}" for sdk, name in SDK_NAMES.items()},
    "differs": "shared, but differing",
    "deliberate": "deliberately one-sided",
    "shared": "shared",
    "unset": "options that no scenario sets",
}
_SOURCE: dict[Sdk, str] = {"python": "strands-py/src/strands/", "typescript": "strands-ts/src/"}
_SAID: dict[What, str] = {
    "added": "gains the {kind} {name}, which {other} lacks",
    "ported": "gains the {kind} {name}, which {other} had already",
    "both": "gains the {kind} {name}, as {other} does",
    "removed": "no longer has the {kind} {name}",
    "default": "changes the default of {name} from {before} to {after}",
    "deprecated": "deprecates {name}",
    "undeprecated": "no longer deprecates {name}",
    "unexported": "no longer exports {name} from {modules}",
    "bases": "changes what {name} can be caught as, from {before} to {after}",
}
_SHOWN = 30


def source_file(finding: SurfaceFinding) -> str:
    """From the root of upstream's repository."""
    return _SOURCE[finding.sdk] + finding.file


def default_text(value: Default) -> str:
    if value is None:
        return "none that can be read"
    return printable(value[1:-1]) if isinstance(value, str) and value[:1] + value[-1:] == "<>" else brief(value, 60)


def sentence(finding: SurfaceFinding) -> str:
    said = _SAID[finding.what].format(
        kind=finding.kind,
        name=finding.name,
        other=SDK_NAMES[OTHER[finding.sdk]],
        before=default_text(finding.before),
        after=default_text(finding.after),
        modules=finding.before,
    )
    return printable(f"{SDK_NAMES[finding.sdk]} {said}")


def finding_lines(findings: Sequence[SurfaceFinding], most: int = _SHOWN) -> list[str]:
    """Under their files, those to port first."""
    files: dict[str, list[SurfaceFinding]] = {}
    for finding in sorted(findings, key=lambda one: not one.to_port)[:most]:
        files.setdefault(source_file(finding), []).append(finding)
    lines = []
    for file, group in files.items():
        lines.append(printable(file))
        lines += [f"  {sentence(one)}{printable(one.perhaps and f'. Is it {one.perhaps}?')}" for one in group]
    return lines + ([f"and {len(findings) - most:,} more"] if len(findings) > most else [])


def heading(result: Result) -> str:
    """Empty if there is no finding."""
    findings = result.api_findings
    return f"{count(len(findings), 'change')} to public names, options or defaults" if findings else ""


def command(result: Result) -> str:
    return printable(result.api.command) if result.api else ""


def tally(rows: Sequence[Row]) -> str:
    counts = Counter(row.standing for row in rows)
    return ", ".join(f"{counts[key]:,} {words}" for key, words in STANDINGS.items() if key in counts)  # type: ignore[index]


def options_tally(rows: Sequence[Row]) -> str:
    """To follow the tally. Empty if they share no option."""
    options = [row.set_by_scenario for row in rows if row.set_by_scenario is not None]
    return f"; scenarios set {sum(options):,} of {count(len(options), 'shared option')}" if options else ""


def facets(row: Row) -> list[str]:
    """The keys of SHOWN_AS that it is listed under."""
    own = f"{next(iter(row.names))}-only" if row.standing == "port" else row.standing
    return [own, "unset"] if row.set_by_scenario is False else [own]


def by_area(rows: Sequence[Row]) -> dict[str, list[Row]]:
    return {area: list(group) for area, group in groupby(rows, lambda row: row.area)}


def listing(rows: Sequence[Row]) -> Iterator[str]:
    """What `parity api` prints before its summary."""
    for area, group in by_area(rows).items():
        yield f"{styled(printable(area), bold=True)}: {tally(group)}"
        for row in (row for row in group if row.standing == "differs"):
            yield f"  ≠ {' / '.join(_side(row, sdk) for sdk in SDKS)}"
        for sdk in SDKS:
            if names := [_named(row, sdk) for row in group if row.standing == "port" and sdk in row.names]:
                text = printable(f"{SDK_NAMES[sdk]} only: {', '.join(names)}")
                yield from wrap(text, 110, initial_indent="  ", subsequent_indent=" " * 6, break_on_hyphens=False)


def _side(row: Row, sdk: Sdk) -> str:
    default = f" = {default_text(row.defaults[sdk])}" if sdk in row.defaults else ""
    return printable(f"{row.names[sdk][0]}{default}{' (deprecated)' * (sdk in row.deprecated)}")


def _named(row: Row, sdk: Sdk) -> str:
    return row.names[sdk][0] + (row.perhaps and f" (is it {row.perhaps}?)")
