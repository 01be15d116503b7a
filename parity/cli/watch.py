"""--watch: plays again whenever a file that the run reads is saved."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from parity.common.errors import ParityError
from parity.common.text import printable
from parity.engine import Setup
from parity.suite.fixture_files import folders_below
from parity.suite.suite import Selection, Suite
from parity.targets import layout, store

# Asking is cheap at this size, and unlike notifications it works on mounted and network disks too.
_PAUSE_SECONDS = 0.2


def on_each_save(play: Callable[[], object], setup: Setup, selection: Selection, out: Path) -> NoReturn:
    """Ends only by Ctrl-C."""
    paths: list[Path] = []
    while True:
        with suppress(ParityError):  # the run says what is wrong
            paths = _read_by(setup, selection)
        seen = _stamps(paths, out)  # before the run, so that a save during it counts
        try:
            play()
        except ParityError as error:  # such as a file that is half written
            if not paths:
                raise
            click.echo(f"Error: {printable(str(error), keep_lines=True)}", err=True)
        store.let_go()
        click.echo("\nWaiting for a save. Ctrl-C ends.", err=True)
        now = last = seen
        while now == seen or now != last:
            time.sleep(_PAUSE_SECONDS)
            last, now = now, _stamps(paths, out)
        click.clear()


def _read_by(setup: Setup, selection: Selection) -> list[Path]:
    suite = Suite(setup.matrix)
    paths = [suite.folder, *(Path(document.file) for document, _ in suite.files), *map(Path, selection.paths)]
    paths += [Path(parent) for parent, _ in folders_below(suite.folder) if Path(parent).is_symlink()]
    return paths + [path for sdk, spec in (suite.targets | setup.specs).items() for path in layout.edited(sdk, spec)]


def _stamps(paths: Sequence[Path], out: Path) -> dict[str, tuple[int, int]]:
    stamps = {}
    for file in (file for path in paths for file in _files(path, os.path.realpath(out))):
        with suppress(OSError):
            status = os.stat(file)  # noqa: PTH116
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps


def _files(path: Path, out: str) -> Iterator[str]:
    """Not what editors, tools and this run write by themselves."""
    if not path.is_dir():
        yield str(path)
    for parent, folders, names in os.walk(path.resolve()):
        folders[:] = [name for name in folders if _is_saved(name) and f"{parent}/{name}" != out]
        yield from (f"{parent}/{name}" for name in names if _is_saved(name) and parent != out)


def _is_saved(name: str) -> bool:
    return not (name.startswith((".", "#")) or name.endswith("~") or name in ("__pycache__", "node_modules"))
