"""What a bisection prints."""

from collections.abc import Sequence

from parity.common.errors import ParityError
from parity.common.text import clipped, count, printable, some
from parity.history.bisection import Boundary, Seen, boundary_in, changes_in
from parity.history.builds import Build
from parity.history.observing import Observation


def step_line(build: Build, observation: Observation) -> str:
    said = clipped(observation.text.partition("\n")[0], 320)
    return f"{build.name:<8}  {said if observation.ran else f'skipped: {said}'}"


def conclusion(builds: Sequence[Build], seen: Seen, path: str | None) -> tuple[list[str], int]:
    """The closing lines and the exit status."""
    ran = sorted(index for index in seen if seen[index].ran)
    if not ran:
        problem = f"None of the {len(seen)} builds tried can run the scenario. {builds[-1].name}: "
        raise ParityError(problem + seen[len(builds) - 1].text, "Fix that, or give another range.")
    if boundary := boundary_in(seen):
        return _found(builds, seen, boundary)
    first, last = builds[ran[0]].name, builds[ran[-1]].name
    if path and not seen[ran[0]].state:
        mend = "Copy a path from a finding, such as /steps/0/stopReason."
        raise ParityError(f"Neither {first} nor {last} has a value at {path}.", mend)
    lines = ["A change that came and went in between would show in `parity sweep`."]
    if broken := [builds[index].name for index in sorted(seen) if not (seen[index].ran or seen[index].unsupported)]:
        lines.append(f"Uncertain: {some(broken, 8)} could not run.")
    alike = "have the same value" if path else "both meet expect" if seen[ran[0]].state else "both break expect"
    return [*lines, f"No change found: {first} and {last} {alike}."], 2 if broken else 1


def _found(builds: Sequence[Build], seen: Seen, boundary: Boundary) -> tuple[list[str], int]:
    old, new = builds[boundary.old], builds[boundary.new]
    lines = []
    for label, index in (("Old", boundary.old), ("New", boundary.new)):
        build = builds[index]
        lines += [printable(f"{label}: {build.name} {build.about}".rstrip()), f"     {printable(seen[index].text)}"]
    if len(changes_in(seen)) > 1:
        lines.append(f"It changes again later: bisect --from {new.name} to find where.")
    last = f"Last with the old behaviour: {old.name}. First with the new: {new.name}."
    if not (skipped := [build.name for build in builds[boundary.old + 1 : boundary.new]]):
        return [*lines, last], 0
    lines.append(f"The change may be in any of these, which could not run: {some(skipped, 20)}.")
    return [*lines, f"{last} Uncertain: {count(len(skipped), 'build')} between them could not run."], 2
