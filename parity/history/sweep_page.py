"""A sweep's index.html: one file with no script, in the look of a run's report."""

from itertools import groupby
from pathlib import Path

from parity.history.grid import STATES, Grid
from parity.model.sdks import OTHER, SDK_NAMES
from parity.report.templating import render_file

_TEMPLATE = Path(__file__).with_name("templates") / "sweep.html"
_MOST_LABELS = 90  # versions that fit side by side
_MOST_LABELS_ON_A_PHONE = 24


def page(grid: Grid) -> str:
    tick = len(grid.versions) // _MOST_LABELS + 1
    return render_file(
        _TEMPLATE,
        grid=grid,
        sweep=grid.sweep,
        features=[(title, list(rows)) for title, rows in groupby(grid.sweep.behaviours, lambda row: row.feature)],
        other=SDK_NAMES[OTHER[grid.sweep.sdk]],
        tick=tick,
        phone_tick=tick * (len(grid.versions) // tick // _MOST_LABELS_ON_A_PHONE + 1),
        STATES=STATES,
    )
