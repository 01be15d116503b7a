"""The judge for a suite and a pair of builds."""

from collections.abc import Collection, Mapping

from packaging.version import Version

from parity.judge.gaps import KnownGaps
from parity.judge.recorded import Standing
from parity.judge.verdict import Judge
from parity.model.result import TargetInfo
from parity.model.sdks import OTHER, Sdk
from parity.strands.conventions import STRANDS
from parity.strands.releases import left_out
from parity.suite.suite import Suite
from parity.targets.spec import exact_version


def judge_for(
    suite: Suite,
    builds: Mapping[Sdk, TargetInfo],
    unnamed: Collection[Sdk] = (),
    provider: str | None = None,
    *,
    gaps: bool = True,
    only: Sdk | None = None,
) -> Judge:
    """`unnamed` has the SDKs for which no build was asked for, so that the matrix's target ran."""
    pinned, older = [], []
    for sdk, build in builds.items():
        target = exact_version(suite.targets[sdk])
        release = exact_version(build.spec) if build.is_release else None
        if release == target if target else sdk in unnamed:
            pinned.append(sdk)
        elif release and target and Version(release) < Version(target):
            older.append(sdk)
    known = KnownGaps(suite.matrix.gaps if gaps else (), builds)
    predating = [sdk for sdk, build in builds.items() if left_out({sdk: build})]
    return Judge(STRANDS, known, Standing(pinned, older, left_out(builds), only and OTHER[only], predating), provider)
