"""Times each command at its usual size and at ten times that, and `run` on unusual scenarios."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from parity.common import bundled
from parity.model.outcome import Json
from parity.suite.suite import Suite
from scripts.timing import PARITY, Cost, timed, write_scenarios

USUAL = 500


def write_junit(path: Path, tests: int, sdk: str) -> None:
    """Unclaimed tests with similar names on both sides, in a file that the matrix links, so that all must be paired."""
    rows = (row for feature in Suite(bundled.MATRIX).matrix.features for one in feature.behaviours for row in one.tests)
    file = next(test for row in rows for test in getattr(row, sdk)).replace(" > ", "::").partition("::")[0]
    owner = file.removesuffix(".py").replace("/", ".") if sdk == "python" else file
    words = [f"restores case{n % 997} with option{n % 101} and value{n}" for n in range(tests)]
    names = [f"test_{one.replace(' ', '_')}" for one in words] if sdk == "python" else words
    cases = "".join(f'<testcase classname="{owner}" name="{name}"/>' for name in names)
    path.write_text(f'<testsuites><testsuite name="{owner}">{cases}</testsuite></testsuites>')


def costs_at(folder: Path, count: int) -> Iterator[tuple[str, Cost]]:
    write_scenarios(folder, count, seed=count)

    def parity(*arguments: str, status: int = 0) -> Cost:
        return timed([*PARITY, *arguments], cwd=folder, status=status)

    yield "run", parity("run", "fixtures", "--out", "out")
    yield "check", parity("check", "fixtures")
    yield "report", parity("report", "out", "--out", "again")
    yield "diff", parity("diff", "out", "out")
    yield "matrix", parity("matrix", "out")
    for shard in "12":
        parity("run", "fixtures", "--shard", f"{shard}/2", "--out", shard)
    yield "merge", parity("merge", "1", "2", "--out", "merged")
    for sdk in ("python", "typescript"):
        write_junit(folder / f"{sdk}.xml", count, sdk)
    yield (
        "trace",
        parity("trace", "--python-junit", "python.xml", "--typescript-junit", "typescript.xml", status=1),
    )
    yield "pytest plugin", timed([sys.executable, "-m", "pytest", "-q", "--parity", "fixtures"], cwd=folder)
    # As a suite of one's own, first of format 1.
    for name in ("migrated", "accepted"):
        shutil.copytree(folder / "fixtures", folder / name / "shared_fixtures/all")
    targets = f"targets: {json.dumps(Suite(bundled.MATRIX).targets)}\nbundledGaps: true\n"
    (folder / "migrated/matrix.yaml").write_text(f"format: 1\n{targets}")
    (folder / "accepted/matrix.yaml").write_text(f"format: 2\n{targets}")
    yield "migrate", timed([*PARITY, "migrate"], cwd=folder / "migrated")
    yield "run, with records", timed([*PARITY, "run"], cwd=folder / "migrated")
    yield "accept", parity("accept", "--matrix", "accepted/matrix.yaml", "--result", "migrated/reports/latest")
    (folder / "long.json").write_text(json.dumps(unusual(count // 50, "found")))
    yield "export, of a fiftieth as many turns", parity("export", "long.json", "--sdk", "python")
    (folder / "wire").mkdir()
    for index in range(count // 10):
        shutil.copy(bundled.FIXTURES / "exceptions/hook-sees-none.json", folder / f"wire/{index}.json")
    yield "run --provider bedrock, a tenth as many", parity("run", "wire", "--provider", "bedrock", "--out", "wired")


def unusual(turns: int, result: str) -> Json:
    uses = [{"toolUses": [{"id": f"t{turn}", "name": "get"}]} for turn in range(turns)]
    tools = [{"name": "get", "do": [{"return": result}]}]
    steps = [{"prompt": "Go", "expect": {"stopReason": "endTurn"}}]
    return {"title": "Unusual", "tools": tools, "model": [*uses, {"text": "done"}], "steps": steps}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"| Command | {USUAL:,} | {USUAL * 10:,} | Growth | Peak memory |\n|---|--:|--:|--:|--:|")
        sizes = (costs_at(folder / str(count), count) for count in (USUAL, USUAL * 10))
        for (label, small), (_, large) in zip(*sizes, strict=True):
            times = f"{small.seconds:.2f} s | {large.seconds:.2f} s | {large.seconds / small.seconds:.1f}"
            print(f"| {label} | {times} | {large.megabytes:.0f} MB |", flush=True)
        (folder / "long.json").write_text(json.dumps(unusual(500, "found")))
        (folder / "large.json").write_text(json.dumps(unusual(1, "x" * 5_000_000)))
        print("\n| Command | Time | Peak memory |\n|---|--:|--:|")
        for arguments in (["--help"], ["check"], ["run"], ["run", "large.json"], ["run", "long.json"]):
            # Python's loop recurses, and ends in a RecursionError long before turn 500, so that run is red.
            cost = timed([*PARITY, *arguments], cwd=folder, status=int("long.json" in arguments))
            print(f"| {' '.join(arguments)} | {cost.seconds:.2f} s | {cost.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
