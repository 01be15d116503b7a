"""A matrix, its fixtures, and the selection of scenarios from them."""

import os
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from parity.common import bundled
from parity.common.errors import InputError, ParityError, suggest
from parity.common.files import as_text
from parity.model import ids
from parity.model.matrix import Api, Matrix
from parity.model.scenario import Scenario
from parity.model.sdks import SDKS, Sdk
from parity.suite.dangling import dangling_ids
from parity.suite.fixture_files import FixtureFile, fixture_files, folders_below, located
from parity.suite.matrix_file import MatrixFile, check_matrix_files, merged, read_matrix_file, with_included
from parity.suite.records import record_files, record_path
from parity.suite.root import FIXTURES_NAME, MATRIX_NAMES, find_matrix, matrix_over, upwards

BUNDLED_NAME = "the one that ships with parity"


@dataclass(frozen=True)
class Selection:
    paths: Sequence[str] = ()  # fixtures, folders or ids
    features: Sequence[str] = ()
    ids: Sequence[str] = ()
    texts: Sequence[str] = ()

    def arguments(self) -> list[str]:
        options = {"--feature": self.features, "--id": self.ids, "-k": self.texts}
        return [*self.paths, *(word for flag, values in options.items() for value in values for word in (flag, value))]

    @classmethod
    def from_arguments(cls, arguments: Sequence[str]) -> "Selection":
        given: dict[str, list[str]] = {"": [], "--feature": [], "--id": [], "-k": []}
        words = iter(arguments)
        for word in words:
            if word and word in given:
                given[word].append(next(words))
            else:
                given[""].append(word)
        return cls(*given.values())


class Suite:
    def __init__(self, matrix_path: Path | None = None, *, migrating: bool = False) -> None:
        """Without a path: the suite that the working folder is in, or else the bundled one."""
        self._named = matrix_path is not None
        self._chosen = matrix_path or find_matrix()
        self.path = self._chosen or bundled.MATRIX
        # Only this file is read now: it names the targets, and runners should start before the rest is read.
        self._document, self._root = read_matrix_file(self.path)
        own = self.path.parent / (self._root.fixtures or FIXTURES_NAME)
        stands_alone = os.path.lexists(own) or self._root.fixtures or self._root.features
        # A matrix on its own, such as an edited copy, is tried on the bundled fixtures, includes and records.
        self._home = self.path.parent if stands_alone else bundled.ROOT
        self.folder = Path(os.path.realpath(own if stands_alone else bundled.FIXTURES))
        self.name = as_text(str(self.path)) if self._chosen else BUNDLED_NAME
        self.name += "" if stands_alone else ", on the fixtures that ship with parity"
        self.has_own_fixtures = bool(stands_alone)
        self.pins_folder = self.path.parent / "matrix.pins"
        self.has_pins = self.has_own_fixtures and any(self.pins_folder.glob("[!.]*.json"))
        self._migrating = migrating

    def check_writable(self) -> None:
        """The bundled suite may be changed only from within a checkout."""
        if self._home == bundled.ROOT and not Path.cwd().is_relative_to(bundled.ROOT):
            mend = "Work in a checkout of parity, or start a suite of your own: parity init"
            raise ParityError("This would change the suite that ships with parity.", mend)

    @cached_property
    def targets(self) -> dict[Sdk, str]:
        pinned = self._root.targets
        if pinned.keys() != set(SDKS):
            pinned = read_matrix_file(bundled.MATRIX)[1].targets | pinned
        beside = {sdk: self.path.parent / spec for sdk, spec in pinned.items()}
        return {sdk: str(beside[sdk]) if beside[sdk].exists() else pinned[sdk] for sdk in SDKS}

    @property
    def fix_refs(self) -> dict[Sdk, list[str]]:
        return {sdk: [gap.fixed_by[sdk] for gap in self.matrix.gaps if sdk in gap.fixed_by] for sdk in SDKS}

    @cached_property
    def files(self) -> list[MatrixFile]:
        """The matrix itself, then each file that it includes."""
        return with_included((self._document, self._root), self._home)

    @property
    def has_signs(self) -> bool:
        return any(gap.signs for _, file in self.files for gap in file.gaps)

    @cached_property
    def matrix(self) -> Matrix:
        if (self.has_pins or self.has_signs) and not self._migrating:
            problem = f"has the {'pins' if self.has_pins else 'signs'} of format 1, which format 2 has replaced"
            option = f" --matrix {shlex.quote(str(self.path))}" if self.path != Path("matrix.yaml") else ""
            raise InputError(self.path, "", problem, f"Carry it over, with a backup: parity migrate{option}")
        check_matrix_files(self.files)
        return merged(self.files)

    @cached_property
    def api(self) -> Api:
        """A suite that says nothing of the SDKs' names takes what the bundled one says."""
        return self.matrix.api or Suite(bundled.MATRIX).matrix.api or Api()

    def select(self, selection: Selection) -> list[Scenario]:
        """As `read`, but a fixture that has gone missing must not just make the suite, or a folder of it, smaller."""
        scenarios = self.read(selection)
        self._check_not_of_another(dict.fromkeys(one.file for one in scenarios if one.file and not one.in_suite))
        if below := self._taken_whole(selection):
            for lost in dangling_ids(self.files, [one.id for one in scenarios if one.in_suite], below):
                raise lost
            for stray in self.not_included():
                raise stray
            files = {record_path(one.file) for one in scenarios if one.file}
            for path in (one for one in record_files(self.folder) if one not in files):
                if path.relative_to(self.folder).as_posix().startswith(below):
                    mend = "Restore the fixture. If you renamed or deleted it, do the same with this file."
                    raise InputError(path, "", "is the record of a fixture that is gone", mend)
        return scenarios

    def not_included(self) -> Iterator[InputError]:
        """For each feature's matrix that the suite's does not include: its tests and gaps would count for nothing."""
        included = {document.file.resolve() for document, _ in self.files}
        below = folders_below(self.folder) if self.has_own_fixtures and self.folder.is_dir() else ()
        for path in (Path(parent, name) for parent, names in below for name in MATRIX_NAMES if name in names):
            if path.parent == self.folder or path.resolve() in included:
                continue
            levels = ["*"] * len(path.parent.relative_to(self.folder).parts)
            pattern = Path(os.path.relpath(self.folder, self._home.resolve()), *levels, path.name)
            mend = f'Add `include: ["{pattern}"]` to {self.path}, or remove the file.'
            yield InputError(path, "", "is not included in the suite's matrix, so nothing reads it", mend)

    def _check_not_of_another(self, files: Iterable[Path]) -> None:
        """Played as a loose fixture, it would be held to neither its own suite's records nor its targets."""
        for file in files:
            owner = matrix_over(file)
            if record_path(file).exists():
                mend = f"Give --matrix {shlex.quote(str(owner))}" if owner else "Name its suite with --matrix"
                problem = f"has a record, which only its own suite is held to, and this run's is {self.name}"
                raise InputError(file, "", problem, f"{mend}, or copy the fixture without its record.")
            if owner and not self._named:
                problem = f"is in another suite than this run's, which is {self.name}"
                raise InputError(file, "", problem, f"Give --matrix {shlex.quote(str(owner))}")

    def is_whole(self, selection: Selection) -> bool:
        return "" in self._taken_whole(selection)

    def _taken_whole(self, selection: Selection) -> tuple[str, ...]:
        """How the ids start in each folder of the suite that the selection takes all of."""
        if selection.ids or selection.texts:
            return ()
        places = [located(Path(path), self.folder) for path in selection.paths if Path(path).is_dir()]
        folders = [place.relative_to(self.folder).parts for place in places if place.is_relative_to(self.folder)]
        whole = not selection.paths or any(map(self.folder.is_relative_to, places))
        starts = [""] if whole else ["".join(f"{part}/" for part in parts) for parts in folders]
        features = [f"{feature}/" for feature in selection.features] or [""]
        return tuple(
            max(start, feature)
            for start in starts
            for feature in features
            if start.startswith(feature) or feature.startswith(start)
        )

    def read(self, selection: Selection) -> list[Scenario]:
        """The scenarios that meet every kind of condition given. Selecting nothing is an error."""
        from parity.suite.scenario import read_scenarios  # only now, when the runners have been started

        paths = [path for path in selection.paths if os.path.lexists(path)]
        patterns = [*selection.ids, *(path for path in selection.paths if path not in paths)]
        given = {file.path: file for path in reversed(paths) for file in fixture_files(Path(path), self.folder)}
        only_paths = paths and len(paths) == len(selection.paths)
        if not only_paths:
            self._check_folder()
        files = given if only_paths else {file.path: file for file in fixture_files(self.folder, self.folder)} | given
        # A file given as a path is taken whole, unless --id narrows it.
        whole = {} if selection.ids else given
        wanted = [
            file
            for file in _of_features(sorted(files.values()), selection.features)
            if not patterns or file.path in whole or any(ids.may_name_a_case(one, file.id) for one in patterns)
        ]
        scenarios = [one for file in wanted for one in read_scenarios(Path(file.path), file.id, in_suite=file.in_suite)]
        for pattern in patterns:
            if not any(ids.names(pattern, scenario.id) for scenario in scenarios):
                unread = set(files.values()).difference(wanted)
                if any(ids.names(ids.file_id(pattern), file.id) for file in unread) and selection.features:
                    problem = f"'{pattern}' is not in the feature {' or '.join(selection.features)}."
                    raise ParityError(problem, "Filters narrow each other: leave out --feature.")
                known = [*(file.id for file in files.values()), *(scenario.id for scenario in scenarios)]
                problem = f"'{pattern}' is neither a path nor the id of a selected scenario."
                raise ParityError(problem, suggest(pattern, known))
        chosen = [
            scenario
            for scenario in scenarios
            if not patterns or str(scenario.file) in whole or any(ids.names(one, scenario.id) for one in patterns)
            if all(text.casefold() in f"{scenario.id}\n{scenario.fixture.title}".casefold() for text in selection.texts)
        ]
        if not chosen:
            raise ParityError("No scenario is selected.", "Check the path and the filters: fixtures end in .json.")
        self._check_together(chosen)
        return chosen

    def _check_folder(self) -> None:
        if not self.folder.is_dir():
            mend = "Put the fixtures there, or give their folder, from the matrix's own, under `fixtures`."
            raise self._document.error(("fixtures",), f"{self.folder} is not a folder", mend)
        for stray in () if self._chosen else (folder / FIXTURES_NAME for folder in upwards()):
            if stray.is_dir():
                mend = f"Restore or rename the matrix, or play these on the bundled one: parity run {stray}"
                raise InputError(stray, "", "has no matrix.yaml beside it", mend)

    def _check_together(self, scenarios: list[Scenario]) -> None:
        deviations = ids.Claims(
            (one, gap.id) for gap in self.matrix.gaps if gap.kind == "deviation" for one in gap.scenarios
        )
        seen: dict[str, Scenario] = {}
        for scenario in scenarios:
            if (first := seen.setdefault(scenario.id, scenario)) is not scenario:
                raise InputError(scenario.file or "", "", f"has the same id as {first.file}", "Rename one of them.")
            if scenario.expects_per_sdk and not deviations.of(scenario.id):
                mend = f"State one expectation for both, or list '{scenario.id}' under a gap of kind deviation."
                raise InputError(scenario.file or "", "expect", "differs per SDK without a deviation", mend)


def _of_features(files: list[FixtureFile], features: Sequence[str]) -> list[FixtureFile]:
    known = {file.id.partition("/")[0] for file in files if "/" in file.id}
    for feature in features:
        if feature not in known:
            raise ParityError(f"There is no feature '{feature}'.", suggest(feature, known))
    return [file for file in files if not features or file.id.partition("/")[0] in features]
