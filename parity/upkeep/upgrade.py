"""Turns newer targets, and what they make obsolete, into edits of the matrix's files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from packaging.specifiers import SpecifierSet

from parity.common.files import write_atomically
from parity.common.text import count
from parity.model.matrix import Gap
from parity.model.sdks import SDK_NAMES, Sdk
from parity.suite.suite import Suite
from parity.upkeep.backup import back_up
from parity.upkeep.matrix_edit import Edit, edited
from parity.upkeep.obsolete import Obsolete
from parity.upkeep.recording import RecordFiles


@dataclass
class Upgrade:
    suite: Suite
    files: RecordFiles
    steps: list[str] = field(default_factory=list)  # what it does, a line each
    texts: dict[Path, tuple[str, str]] = field(default_factory=dict)  # each file of the matrix, before and after
    edits_gaps: bool = False

    def write(self) -> Path | None:
        """Returns the backup, if anything but the targets is edited. Those go last, so that it can be run again."""
        backup = back_up(self.suite.path.parent, "before-upgrade", self.texts) if self.edits_gaps else None
        self.files.write()
        for path, (_, text) in reversed(self.texts.items()):
            write_atomically(path.resolve(), text)
        return backup


def plan_upgrade(suite: Suite, targets: dict[Sdk, str], found: Obsolete, files: RecordFiles, *, bound: bool) -> Upgrade:
    """With `bound`, a gap that is gone is kept for the older releases, if it is known which SDK ended it."""
    upgrade = Upgrade(suite, files)
    removed = [
        gap for gap, moved in found.gone.items() if not (bound and (gap in found.ended or _ends(moved, targets)))
    ]
    for document, part in suite.files:
        edits: list[Edit] = []
        for sdk, version in targets.items() if document is suite.files[0][0] else ():
            upgrade.steps.append(f"Move {SDK_NAMES[sdk]} from {suite.targets[sdk]} to {version}.")
            edits.append((("targets", sdk), version))
        for index, gap in enumerate(part.gaps):
            if gap.id in removed:
                upgrade.steps.append(f"Remove the gap {gap.id}, which no longer shows: {gap.title}")
                edits.append((("gaps", index), []))
            elif gap.id in found.gone and gap.id not in found.ended:
                for sdk in _ends(found.gone[gap.id], targets):
                    versions = _below(gap.versions.get(sdk, ""), targets[sdk])
                    upgrade.steps.append(f"Bound the gap {gap.id} to {SDK_NAMES[sdk]} {versions}.")
                    edits.append((("gaps", index, "versions", sdk), versions))
            elif gap.id in found.listed:
                upgrade.steps.append(f"List under the gap {gap.id} only the scenarios that still show it.")
                edits += _relisted(gap, index, found.listed[gap.id])
        upgrade.edits_gaps |= any(place[0] == "gaps" for place, _ in edits)
        if edits:
            upgrade.texts[document.file] = edited(document, edits)

    if changed := len(list(files.changed())):
        upgrade.steps.append(f"Write {count(changed, 'record file')}.")
    return upgrade


def _ends(moved: list[Sdk], targets: dict[Sdk, str]) -> list[Sdk]:
    return [sdk for sdk in moved if sdk in targets]


def _below(versions: str, release: str) -> str:
    lower = sorted(str(one) for one in SpecifierSet(versions) if not one.operator.startswith("<"))
    return ",".join([*lower, f"<{release}"])


def _relisted(gap: Gap, index: int, left: dict[str, list[str]]) -> Iterator[Edit]:
    for position, pattern in enumerate(gap.scenarios):
        if pattern in left:
            yield ("gaps", index, "scenarios", position), left[pattern]
