"""Scenarios as jobs for particular builds."""

from collections.abc import Mapping, Sequence

from parity.model.scenario import Scenario
from parity.model.sdks import Sdk
from parity.model.target import Target
from parity.runners.protocol import Job
from parity.strands.capabilities import job_for
from parity.suite.fixture_options import options_in


def jobs_for(scenarios: Sequence[Scenario], targets: Mapping[Sdk, Target]) -> list[Job]:
    jobs = [job_for(scenario.fixture) for scenario in scenarios]
    check_names(jobs, targets)
    if given := [index for index, scenario in enumerate(scenarios) if any(options_in(scenario.fixture))]:
        from parity.engine.options import Options

        options = Options(targets)
        for index in given:
            jobs[index] = options.passed_on(scenarios[index], jobs[index])
    return jobs


def check_names(jobs: Sequence[Job], targets: Mapping[Sdk, Target]) -> None:
    """A need such as `python:MCPClient` is a public name, which no runner announces."""
    if not (naming := [(job, needs) for job in jobs if (needs := {one for one in job.needs if ":" in one})]):
        return
    from parity.engine.surfaces import names_lacking

    wanted = set().union(*(needs for _, needs in naming))
    lacking = {sdk: names_lacking(target, _names(wanted, sdk)) for sdk, target in targets.items()}
    for job, needs in naming:
        job.needs -= needs
        for sdk in targets:
            if absent := sorted(_names(needs, sdk) & lacking[sdk]):
                job.lacks = {**job.lacks, sdk: [*job.lacks.get(sdk, ()), *absent]}


def _names(needs: set[str], sdk: Sdk) -> set[str]:
    return {need.removeprefix(f"{sdk}:") for need in needs if need.startswith(f"{sdk}:")}
