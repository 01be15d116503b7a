"""Fills the cache with the build that a spec names."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace
from packaging.version import InvalidVersion, Version

from parity.errors import ParityError
from parity.runners.launch import Target
from parity.sdks import SDK_NAMES, Sdk
from parity.targets import node_env, progress, python_env, store
from parity.targets.job import Job, ProgramError
from parity.targets.launchers import runtime_identity, target_in
from parity.targets.spec import PACKAGES, exact_version

INSTALLERS = {"python": python_env, "typescript": node_env}


def install_all(specs: Mapping[Sdk, str], fix_refs: Mapping[Sdk, Sequence[str]]) -> dict[Sdk, Target]:
    """The first failure, or Ctrl-C, stops the other installs."""
    jobs = {sdk: Job() for sdk in specs}
    with ThreadPoolExecutor() as pool:
        try:
            started = [
                pool.submit(_install, sdk, specs[sdk].strip(), fix_refs.get(sdk, ()), jobs[sdk]) for sdk in specs
            ]
            return {target.sdk: target for target in (each.result() for each in as_completed(started))}
        finally:
            for job in jobs.values():
                job.stop()


def final_releases(sdk: Sdk, job: Job) -> list[str]:
    found = [text for text in INSTALLERS[sdk].versions(job) if text.replace(".", "").isdigit()]
    if final := sorted((text for text in found if Version(text).major >= 1), key=Version):
        return final
    raise ParityError(f"No release of {PACKAGES[sdk]} was found.", INSTALLERS[sdk].NETWORK_MEND)


def _install(sdk: Sdk, spec: str, fix_refs: Sequence[str], job: Job) -> Target:
    if spec == "latest":
        return _release(sdk, final_releases(sdk, job)[-1], job)
    if version := exact_version(spec):
        return _release(sdk, version, job)
    raise ParityError(f"--{sdk} {spec} names no build.", "Give a version or `latest`.")


def _release(sdk: Sdk, version: str, job: Job) -> Target:
    try:
        folder, build = _ensure(sdk, version, f"{SDK_NAMES[sdk]} SDK {version}", lambda scratch: version, job)
    except ProgramError:
        _refuse_unknown(sdk, version, job)
        raise
    return target_in(folder, sdk, replace(build.info, spec=version))


def _refuse_unknown(sdk: Sdk, version: str, job: Job) -> None:
    with suppress(ProgramError, InvalidVersion):  # then the installer's own words say more
        known, wanted = final_releases(sdk, job), Version(version)
        if version not in known:
            older = [each for each in known if Version(each) < wanted]
            nearest = [*older[-1:], *known[len(older) :][:1]]
            raise ParityError(
                f"{PACKAGES[sdk]} has no release {version}.", f"Use the nearest, {' or '.join(nearest)}, or `latest`."
            ) from None


def _ensure(sdk: Sdk, name: str, label: str, fetch: Callable[[Path], str | Path], job: Job) -> tuple[Path, store.Build]:
    """The build cached as `name`. Failing that, installs the version or package that `fetch` gives."""
    folder = store.folder_for(sdk, name, runtime_identity(sdk))
    if build := store.intact(folder):
        return folder, build
    say_once = cache(progress.say)

    def while_waiting() -> None:
        job.check()
        say_once(f"Waiting for another run that is installing {label}...")

    with store.locked(folder, while_waiting):
        if build := store.intact(folder):
            return folder, build
        if damaged := folder.exists():
            progress.say(f"The cached {label} is damaged.")
        with progress.step(f"Installing {label}", f"Installed {label}"), store.draft_of(folder) as draft:
            build = INSTALLERS[sdk].install(fetch(draft.parent), draft, label, job, afresh=damaged)
            (draft / store.RECORD).write_bytes(msgspec.json.encode(build))
    return folder, build
