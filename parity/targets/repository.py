"""Reads a git repository, and never writes to a user's."""

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from parity.common.errors import ParityError, suggest
from parity.targets import progress, store
from parity.targets.job import Job, ProgramError
from parity.targets.spec import Checkout, Remote, without_credentials

# Set by git for its hooks. They would point these commands at another repository.
_LOCATORS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")


@dataclass(frozen=True)
class Repository:
    root: Path
    name: str  # as the user can give it again: a path, or a URL without credentials
    job: Job
    bare: bool = False

    def raw(self, *arguments: str, stdin: bytes = b"", problem: str = "", mend: str = "") -> bytes:
        env = {name: value for name, value in os.environ.items() if name not in _LOCATORS}
        return self.job.run(
            ["git", "--no-optional-locks", "-C", self.root, *arguments],
            env=env | {"GIT_TERMINAL_PROMPT": "0"},
            stdin=stdin,
            problem=problem or f"git could not read {self.name}.",
            mend=mend or "Fix the repository. If parity fetched it, run `parity cache clear`.",
        )

    def lines(self, *arguments: str) -> list[str]:
        return self.raw(*arguments).decode(errors="replace").split("\n")[:-1]

    def paths(self, command: str, *arguments: str) -> list[str]:
        return os.fsdecode(self.raw(command, "-z", *arguments)).split("\0")[:-1]

    def find(self, ref: str) -> str | None:
        try:
            return self.lines("rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}")[0]
        except ProgramError:
            return None

    def commit(self, ref: str) -> str:
        if found := self.find(ref):
            return found
        names = self.lines("for-each-ref", "--format=%(refname:short)")
        mend = f"Did you mean 'origin/{ref}'?" if f"origin/{ref}" in names else suggest(ref, names)
        raise ParityError(f"{self.name} has no branch, tag or commit '{ref}'.", mend)

    def holds(self, commit: str, ancestor: str) -> bool:
        found = self.find(ancestor)
        return found is not None and not self.lines("rev-list", "-1", found, "--not", commit, "--")


def open_repository(source: Checkout | Remote, job: Job) -> tuple[Repository, str]:
    """The repository, and the commit that `source` names in it."""
    if isinstance(source, Remote):
        return _fetched(source, job)
    given = Repository(source.path, str(source.path), job)
    answer = given.raw(
        *("rev-parse", "--is-bare-repository", "--show-cdup"),
        problem=f"{source.path} is not a git checkout.",
        mend="Give a clone of the SDK, or build a package from this folder and give that.",
    )
    bare, _, up = answer.decode().partition("\n")
    repository = Repository((source.path / up.strip()).resolve(), given.name, job, bare == "true")
    return repository, repository.commit(source.ref or "HEAD")


def _fetched(remote: Remote, job: Job) -> tuple[Repository, str]:
    """Brings a bare copy in the cache up to date. The address is not stored, as it may hold a token."""
    name = without_credentials(remote.url)
    folder = store.folder_for("repository", hashlib.sha256(os.fsencode(name)).hexdigest()[:16])
    repository = Repository(folder, name, job, bare=True)
    pinned = re.fullmatch(r"[0-9a-f]{40}", remote.ref)
    if pinned and (folder / "HEAD").exists() and repository.find(remote.ref):
        return repository, remote.ref
    ref = f"refs/{remote.ref}" if remote.ref.startswith("pull/") else remote.ref
    refspecs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"]
    if pinned or ref == "HEAD":
        refspecs.append(f"+{ref}:refs/parity/{ref}")
    elif ref.startswith("refs/") and not ref.startswith(("refs/heads/", "refs/tags/")):
        refspecs.append(f"+{ref}:{ref}")

    def fetch_into(path: Path) -> None:
        Repository(path, name, job).raw(
            *("-c", "gc.auto=0", "-c", "maintenance.auto=false", "--git-dir=.", "fetch", "--quiet", "--prune"),
            *("--no-write-fetch-head", "--update-shallow", "--", remote.url, *refspecs),
            problem=f"{name} could not be fetched.",
            mend="Check the address, the ref, the network and your access to the repository.",
        )

    with store.locked(folder, job.check), progress.step(f"Fetching {name}", f"Fetched {name}"), store.writing():
        if (folder / "HEAD").exists():
            for left_by_a_killed_fetch in (*folder.glob("*.lock"), *folder.glob("refs/**/*.lock")):
                left_by_a_killed_fetch.unlink()
            fetch_into(folder)
        else:
            with store.draft_of(folder) as draft:
                Repository(draft, name, job).raw("init", "--quiet", "--bare", "--template=")
                fetch_into(draft)
        return repository, repository.commit("refs/parity/HEAD" if ref == "HEAD" else ref)
