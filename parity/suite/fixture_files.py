"""Finds fixture files, and gives each its id."""

import os
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from parity.common.errors import InputError
from parity.common.files import as_text
from parity.suite.root import MATRIX_NAMES

# Kinds of file that may quote a fixture without being one.
_BESIDE_FIXTURES = re.compile(r"\.(record|md|rst|html|py|pyc|sh|[cm]?[jt]s)$")
_FIXTURE_KEYS = [re.compile(rb"""\b%s["']?\s*[:=]""" % key) for key in (b"title", b"steps")]


class FixtureFile(NamedTuple):
    id: str
    path: str  # not a Path: making thousands of those takes longer than reading the files
    in_suite: bool


def fixture_files(root: Path, suite_folder: Path) -> Iterator[FixtureFile]:
    """Each fixture at or below `root`. An id is the path below the suite, or else below `root`, without .json."""
    root = located(root, suite_folder)
    suite, base = (f"{folder}".rstrip("/") + "/" for folder in (suite_folder, root if root.is_dir() else root.parent))
    if root.suffix in (".yaml", ".yml"):
        raise InputError(root, "", "is not a fixture", "Give a matrix with --matrix.")
    paths = list(fixtures_below(root)) if root.is_dir() else [str(root)]
    if not paths:
        raise InputError(root, "", "holds no fixture", "Check the path: fixtures end in .json.")
    for path in paths:
        in_suite = path.startswith(suite)
        name = path.removeprefix(suite if in_suite else base)
        file_id = as_text(name.rpartition(".")[0] or name)
        if "[" in file_id or not file_id.isprintable():
            raise InputError(path, "", "cannot be a scenario's id", "Rename it without [ or unprintable characters.")
        yield FixtureFile(file_id, path, in_suite)


def located(path: Path, suite_folder: Path) -> Path:
    """The real path, except that what the suite holds through a link keeps its place in the suite."""
    written = Path(os.path.abspath(path))  # noqa: PTH100 (resolve() would follow the links)
    real = Path(os.path.realpath(path))
    for place in (real if path.is_dir() else Path(os.path.realpath(path.parent), path.name), written):
        if place.is_relative_to(suite_folder):
            return place
    entry = next((one for one in written.parents if Path(os.path.realpath(one)) == suite_folder), None)
    return suite_folder / written.relative_to(entry) if entry else real


def fixtures_below(folder: Path) -> Iterator[str]:
    for parent, names in folders_below(folder):
        for name in names:
            if name.lower().endswith(".json"):
                yield f"{parent}/{name}"
            elif name not in MATRIX_NAMES and not _BESIDE_FIXTURES.search(name):
                _refuse_misnamed(Path(parent, name), names)


def folders_below(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Each with its files, but none that is hidden.

    A folder that links reach by several ways is read once, in its own place if it has one here.
    """

    def refuse(error: OSError) -> None:
        raise InputError(error.filename, "", f"cannot be read: {error.strerror}", "Check its permissions.")

    tops, seen, start = deque([str(folder)]), set(), folder.resolve()
    while tops:
        if Path(tops[0]).resolve() in start.parents:
            raise InputError(tops[0], "", f"is a link to a folder that holds {folder}", "Remove the link.")
        for parent, folders, names in os.walk(tops.popleft(), onerror=refuse):
            if (real := os.path.realpath(parent)) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if name[0] != ".")
            tops += [f"{parent}/{name}" for name in folders if Path(parent, name).is_symlink()]
            yield parent, [name for name in names if name[0] != "."]


def _refuse_misnamed(file: Path, neighbours: list[str]) -> None:
    """A fixture under another name would never be played, and nothing would say so."""
    if not file.exists():
        raise InputError(file, "", "is a link to nothing", "Restore what it leads to, or remove it.")
    backup = re.fullmatch(r"#?(.*\.json)(~|#|\.(bak|orig|rej|old|save|~\d+~))", file.name)
    if (backup and backup[1] in neighbours) or not file.is_file():
        return
    with file.open("rb") as opened:
        text = opened.read(1 << 20).replace(b"\0", b"")  # UTF-16 too
    if re.search(r"\.json([c5]|\.txt)$", file.name.lower()) or all(key.search(text) for key in _FIXTURE_KEYS):
        mend = "Save it as plain JSON under a name that ends in .json, or start its name with a dot to leave it out."
        raise InputError(file, "", "looks like a fixture, but only .json files are played", mend)
