"""What a sweep with --saved-by says: which releases save something that the build under test loses."""

import shlex
from collections import defaultdict
from functools import cached_property

from parity.common.text import count
from parity.history.grid import Grid, Regression
from parity.history.sweep_record import Status
from parity.model.sdks import SDK_NAMES


class Loss(Regression):
    """Scenarios that do not come back whole from the files of the same releases."""

    @property
    def title(self) -> str:
        saved = self.first_bad if self.first_bad == self.last_bad else f"{self.first_bad} to {self.last_bad}"
        return f"Saved by {saved}" + (f" (known gap {self.gap})" if self.gap else "")

    @property
    def lead(self) -> str:
        return "In"


class SavedByGrid(Grid):
    heading = "Losses"

    @cached_property
    def regressions(self) -> list[Regression]:
        """Unlike a regression, a loss stands however old the release is: its files are still somewhere."""
        alike: dict[tuple[str, str, str | None], list[str]] = defaultdict(list)
        for scenario in () if self.sweep.shard else self.sweep.scenarios:
            states = ((cell.status, cell.gap or "") for cell in self.cells(scenario))
            for span in self._spans(states, by_detail=True):
                if span.state == "breaks":
                    alike[span.first, span.last, span.detail or None].append(scenario)
        losses = [self._loss(*key, scenarios) for key, scenarios in alike.items()]
        return sorted(losses, key=lambda loss: (bool(loss.gap), -self.versions.index(loss.last_bad)))

    def _counted(self, statuses: list[Status]) -> list[Status]:
        """What a release cannot save is not lost."""
        return [status for status in statuses if status != "unsupported"] or statuses

    def _loss(self, first: str, last: str, gap: str | None, scenarios: list[str]) -> Regression:
        note = self.cells(scenarios[0])[self.versions.index(last)].note
        return Loss("", first, last, None, gap, scenarios, note, self.command(scenarios[0], last))

    def command(self, scenario: str, version: str) -> str:
        sdk = self.sweep.sdk
        options = shlex.join([f"--{sdk}", self.sweep.against.spec, "--saved-by", f"{sdk}={version}"])
        return f"{self.sweep.scenarios[scenario].command} {options}"

    @property
    def scope(self) -> str:
        return f"What {SDK_NAMES[self.sweep.sdk]} {self.sweep.against.version} reads of {super().scope}"

    @property
    def conclusion(self) -> str:
        if not self.regressions:
            return "Nothing is lost of what these releases save"
        losses = "1 loss" if len(self.regressions) == 1 else f"{len(self.regressions):,} losses"
        scenarios = {one for loss in self.regressions for one in loss.scenarios}
        return f"{losses} in {count(len(scenarios), 'scenario')}; {len(self.standing) or 'none'} with no known gap"
