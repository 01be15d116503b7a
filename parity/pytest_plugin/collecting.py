"""Finds the fixtures among pytest's paths, and makes an item of each scenario."""

from collections.abc import Generator, Iterator
from fnmatch import fnmatch
from itertools import groupby
from os.path import normpath
from pathlib import Path
from typing import Any

import click
import pytest

from parity.api.comparing import is_part_of_whole_run
from parity.common.errors import ParityError
from parity.common.text import printable
from parity.engine import Setup, saved_by_in
from parity.engine.saved_by import restarting
from parity.model.result import GREEN, ScenarioResult
from parity.model.scenario import Scenario
from parity.model.sdks import SDK_NAMES, SDKS
from parity.pytest_plugin import OPTIONS
from parity.pytest_plugin.player import Player
from parity.report.causes import causes_of
from parity.report.junit import why_skipped
from parity.report.terminal import api_lines, cause_lines
from parity.report.text import only_note
from parity.runners.protocol import TIMEOUT_SECONDS
from parity.suite.fixture_files import fixtures_below, located
from parity.suite.suite import Selection, Suite
from parity.suite.surface_file import surface_path

_PLAYER = pytest.StashKey[Player]()


class Collecting:
    def __init__(self, config: pytest.Config) -> None:
        option, here = config.option, config.invocation_params.dir
        if option.parity_timeout is not None and not option.parity_timeout > 0:
            raise pytest.UsageError("--parity-timeout must be more than 0.")
        given = [here / argument.partition("::")[0] for argument in config.args]
        named = config.args_source == pytest.Config.ArgsSource.ARGS
        try:
            setup = Setup(
                matrix=option.parity_matrix,
                specs={sdk: spec for sdk in SDKS if (spec := config.getoption(f"parity_{sdk}")) is not None},
                gaps=not option.parity_no_gaps,
                provider=option.parity_provider,
                timeout=option.parity_timeout or TIMEOUT_SECONDS,
                only=option.parity_only,
                saved_by=saved_by_in(option.parity_saved_by),
            )
            self._suite = suite = Suite(setup.matrix)
            _ = suite.matrix
            self._files = _scenarios_by_file(suite, given if named else None)
            if setup.saved_by:
                self._files = _restarting(self._files)
            whole = not named or any(suite.folder.is_relative_to(located(path, suite.folder)) for path in given)
            self._surface = surface_path(suite.folder) if whole and is_part_of_whole_run(suite, setup) else None
            self._files |= {self._surface: []} if self._surface else {}
        except (ParityError, OSError) as error:
            raise pytest.UsageError(_told(error)) from None
        if not self._files and _is_asked_for_by_hand(config):
            mend = f"Add {suite.folder} to them, or give no path."
            raise pytest.UsageError(printable(f"parity: These paths hold no scenario. {mend}"))
        self._only, self._saved_by = setup.only, setup.saved_by
        self._folders = {folder for file in self._files for folder in file.parents}
        self._reopened: set[Path] = set()
        self._player = config.stash[_PLAYER] = Player(setup, suite, shared=hasattr(config, "workerinput"))
        config.add_cleanup(self._player.close)
        if not named:
            config.args.append(str(suite.folder))

    def pytest_report_header(self) -> str:
        return printable(f"parity suite: {self._suite.name}")

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._only:
            terminalreporter.write_line(f"parity: {only_note(self._only)}")
        if self._saved_by:
            saver = printable(" ".join([SDK_NAMES[self._saved_by[0]], self._saved_by[1]]))
            terminalreporter.write_line(f"parity: Only scenarios that restart were played, from what {saver} saved.")

    @pytest.hookimpl(wrapper=True)
    def pytest_ignore_collect(self, collection_path: Path, config: pytest.Config) -> Generator[None, Any, Any]:
        """pytest would pass over a feature named `build`, or the .venv that the bundled suite is in."""
        ignored = yield
        place = self._place(collection_path)
        if place not in self._folders and place not in self._files:
            second_way_in = collection_path.is_symlink() and place.is_relative_to(self._suite.folder)
            return True if second_way_in or collection_path.parent in self._reopened else ignored
        if _left_out_by_option(collection_path, config):
            return True
        if ignored or collection_path.parent in self._reopened:
            self._reopened.add(collection_path)  # for its fixtures only
        return False

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        if self._place(file_path) == self._surface:
            return SurfaceFile.from_parent(parent, path=file_path)
        scenarios = self._files.get(self._place(file_path)) or self._files.get(file_path.resolve())
        return FixtureFile.from_parent(parent, path=file_path, scenarios=scenarios) if scenarios else None

    def _place(self, path: Path) -> Path:
        return located(path.parent, self._suite.folder) / path.name

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._player.expect([item.scenario for item in session.items if isinstance(item, ScenarioItem)])

    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        if report.when == "call" and report.passed and ("verdict", "known") in report.user_properties:
            return "passed", "k", "PASSED (known gap)"
        return None


def _is_asked_for_by_hand(config: pytest.Config) -> bool:
    """With --parity in `addopts` alone, a path may well be meant to select only the project's other tests."""
    flags = {"--parity", *(f"--parity-{name.replace('_', '-')}" for name in OPTIONS)}
    return any(str(argument).partition("=")[0] in flags for argument in config.invocation_params.args)


def _scenarios_by_file(suite: Suite, paths: list[Path] | None) -> dict[Path, list[Scenario]]:
    """Selected as `parity run` selects them, so that what stops it stops pytest too."""
    selections = [Selection()] if paths is None else []
    for path in paths or ():
        place = located(path, suite.folder)
        if suite.folder.is_relative_to(place):
            selections.append(Selection())  # a project's root holds other JSON too
        elif any(fixtures_below(place)) if place.is_dir() else place.suffix.lower() == ".json":
            selections.append(Selection([str(path)]))
    return {
        Path(file or ""): list(scenarios)
        for selection in selections
        for file, scenarios in groupby(suite.select(selection), lambda scenario: scenario.file)
    }


def _restarting(files: dict[Path, list[Scenario]]) -> dict[Path, list[Scenario]]:
    kept = restarting([scenario for scenarios in files.values() for scenario in scenarios])
    return {Path(file or ""): list(own) for file, own in groupby(kept, lambda scenario: scenario.file)}


def _left_out_by_option(path: Path, config: pytest.Config) -> bool:
    here, option = config.invocation_params.dir, config.option
    return any(path == Path(normpath(here / one)) for one in option.ignore or ()) or any(
        fnmatch(str(path), normpath(here / one)) for one in option.ignore_glob or ()
    )


class FixtureFile(pytest.File):
    def __init__(self, *, scenarios: list[Scenario], **given: Any) -> None:
        super().__init__(**given)
        self._scenarios = scenarios

    def collect(self) -> Iterator["ScenarioItem"]:
        for scenario in self._scenarios:
            name = printable(self.path.stem + "".join(scenario.id.partition("[")[1:]))
            # Left to itself, pytest 9.2 makes an id that --lf does not know again when the name has brackets.
            yield ScenarioItem.from_parent(self, name=name, nodeid=f"{self.nodeid}::{name}", scenario=scenario)


class ScenarioItem(pytest.Item):
    """Passes as `match` or `known` if both SDKs played it. One that could not be judged is an error."""

    def __init__(self, *, scenario: Scenario, **given: Any) -> None:
        super().__init__(**given)
        self.scenario = scenario
        self.extra_keyword_matches.add(scenario.id)
        self.add_marker("parity")

    def setup(self) -> None:
        player = self.config.stash[_PLAYER]
        try:
            if reason := player.left_out(self.scenario):
                pytest.skip(reason)
            self._result = player.result_of(self.scenario)
        except ParityError as error:
            raise pytest.fail.Exception(_told(error), pytrace=False) from None
        self.user_properties += [("verdict", self._result.verdict), *(("gap", gap) for gap in self._result.gaps)]
        if only := self.config.option.parity_only:
            self.user_properties.append(("only", only))
        if self._result.verdict == "error":
            _fail(self._result)

    def runtest(self) -> None:
        if self._result.verdict not in GREEN:
            _fail(self._result)
        if self._result.skipped:
            pytest.skip(why_skipped(self._result))

    def teardown(self) -> None:
        vars(self).pop("_result", None)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, printable(self.scenario.id)


class SurfaceFile(pytest.File):
    def collect(self) -> Iterator["SurfaceItem"]:
        item = SurfaceItem.from_parent(self, name="public-names")
        item.add_marker("parity")
        yield item


class SurfaceItem(pytest.Item):
    def setup(self) -> None:
        try:
            self._lines = api_lines(self.config.stash[_PLAYER].api())
        except ParityError as error:
            raise pytest.fail.Exception(_told(error), pytrace=False) from None

    def runtest(self) -> None:
        if self._lines:
            pytest.fail(click.unstyle("\n".join(self._lines)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, "public names"


def _fail(result: ScenarioResult) -> None:
    lines = [line for cause in causes_of([result]) for line in cause_lines(cause)]
    pytest.fail(click.unstyle("\n".join(lines)), pytrace=False)


def _told(error: Exception) -> str:
    return printable(str(error), keep_lines=True)
