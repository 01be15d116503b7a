import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from parity.common.errors import ParityError
from parity.targets import package_dir, provision, provision_all, store
from parity.targets.history import commits_between, fixes_held, nearest_release
from parity.targets.job import Job
from parity.targets.layout import steers_build
from parity.targets.repository import Repository
from parity.targets.snapshot import Snapshot

INIT = "strands-py/src/strands/__init__.py"


def reader(clone):
    return Repository(clone.path, str(clone.path), Job())


def test_both_sdks_build_from_the_monorepo_and_leave_it_untouched(monorepo, capsys):
    monorepo.git("tag", "python/v1.64.0")
    monorepo.git("tag", "typescript/v1.18.0")
    head = monorepo.commit("Fix it (#7)", {INIT: "fixed = True"})
    before = monorepo.state()
    specs = {"python": str(monorepo.path), "typescript": str(monorepo.path / "strands-ts")}
    targets = provision_all(specs, fix_refs={"python": ["#7", "#8"]})
    python, typescript = targets["python"], targets["typescript"]
    assert (python.info.counts_as, typescript.info.counts_as) == ("1.64.0.post0", "1.18.0.post0")
    assert (python.info.commit, python.info.digest, python.info.fixes) == (head, None, ["#7"])
    assert (package_dir(python) / "copied.txt").read_text() == "shared"
    assert (package_dir(typescript) / "dist/copied.txt").read_text() == "shared"
    assert monorepo.state() == before

    capsys.readouterr()
    later = monorepo.commit("Write docs", {"site/page.md": ""})
    monorepo.write({"notes.txt": "", "strands-py/reports/result.json": ""})
    assert provision_all(specs)["typescript"].info.commit == later
    assert capsys.readouterr().err == ""


def test_uncommitted_edits_are_built_unless_a_ref_is_given(monorepo):
    head = monorepo.commit("Add", {"strands-py/src/strands/gone.py": ""})
    monorepo.git("update-index", "--assume-unchanged", INIT)
    monorepo.write({INIT: "edited = 1", "strands-py/src/strands/new.py": "", "shared/data.txt": "changed"})
    (monorepo.path / "strands-py/src/strands/gone.py").unlink()
    edited = provision("python", str(monorepo.path))
    assert {path.name for path in package_dir(edited).glob("*.py")} == {"__init__.py", "new.py"}
    assert (package_dir(edited) / "copied.txt").read_text() == "changed"
    assert edited.info.digest and edited.info.version == f"1.40.0+g{head[:8]}.edited"

    monorepo.write({INIT: "edited = 2"})
    assert (package_dir(provision("python", str(monorepo.path))) / "__init__.py").read_text() == "edited = 2"

    committed = provision("python", f"{monorepo.path}@main")
    assert {path.name for path in package_dir(committed).glob("*.py")} == {"__init__.py", "gone.py"}
    assert (committed.info.spec, committed.info.digest) == (f"{monorepo.path}@{head}", None)


def printed(target, code):
    """What this code prints where a runner would run."""
    if target.sdk == "python":
        return subprocess.check_output([target.command[0], "-c", code], text=True).strip()
    command = [target.command[0], "--enable-source-maps", "--input-type=module", "--eval", code]
    return subprocess.check_output(command, cwd=Path(target.command[1]).parent, text=True).strip()


def test_an_edit_installs_nothing_and_leaves_the_earlier_build_as_it_was(monorepo, wheel, capsys):
    wheel("1.0", name="helper")
    monorepo.write({INIT: "edit = 1", "strands-py/src/strands/same.py": "same = True"})
    first = provision("python", str(monorepo.path))
    assert printed(first, "import strands.same; print(strands.edit)") == "1"
    capsys.readouterr()
    monorepo.write({INIT: "edit = 2", "strands-py/tests/test_it.py": ""})  # as long, and within the same second
    second = provision("python", str(monorepo.path))
    assert capsys.readouterr().err == ""
    assert [printed(one, "import strands.same; print(strands.edit)") for one in (first, second)] == ["1", "2"]
    assert (package_dir(first) / "same.py").samefile(package_dir(second) / "same.py")

    monorepo.write({"shared/data.txt": "changed"})
    assert (package_dir(provision("python", str(monorepo.path))) / "copied.txt").read_text() == "changed"
    assert "Installing" not in capsys.readouterr().err

    monorepo.write({"strands-py/requires.txt": "Requires-Dist: helper\n"})
    monorepo.git("add", ".")
    needy = provision("python", str(monorepo.path))
    versions = "from importlib.metadata import version; print(version('helper'), version('strands-agents'))"
    assert (needy.info.dependencies, printed(needy, versions)) == ({"helper": "1.0"}, "1.0 1.40.0.post0")


def with_build_step(clone, step):
    backend = (clone.path / "strands-py/backend.py").read_text()
    clone.write({"strands-py/backend.py": backend.replace("    with zipfile", f"    {step}\n    with zipfile")})


@pytest.mark.parametrize(
    ("source", "product"),
    [("src/strands/a.py", "a.py"), ("src/strands/a.txt", "a.py"), ("templates/a.txt", "b.py")],
)
def test_what_the_build_makes_of_a_file_follows_its_edits(monorepo, source, product):
    with_build_step(monorepo, f"pathlib.Path('src/strands/{product}').write_text(open('{source}').read() + ' # built')")
    monorepo.commit("Add", {f"strands-py/{source}": ""})
    for edit in ("a = 1", "a = 2"):
        monorepo.write({f"strands-py/{source}": edit})
        assert (package_dir(provision("python", str(monorepo.path))) / product).read_text() == f"{edit} # built"


def test_a_file_that_the_build_leaves_out_of_the_package_is_not_played(monorepo):
    with_build_step(monorepo, "[path.unlink() for path in pathlib.Path('src').rglob('*.json')]")
    provision("python", str(monorepo.path))
    monorepo.write({"strands-py/src/strands/table.json": "{}", "strands-py/src/strands/new.py": ""})
    package = package_dir(provision("python", str(monorepo.path)))
    assert [(package / name).exists() for name in ("table.json", "new.py")] == [False, True]


def test_a_save_that_lands_while_the_files_are_read_is_seen_whole(monorepo, monkeypatch):
    names = [f"strands-py/src/strands/{name}.py" for name in "ab"]
    monorepo.write(dict.fromkeys(names, "old"))
    read, saves = Snapshot._read, [dict.fromkeys(names, "newer")]

    def read_and_save(self, name, *rest):
        file = read(self, name, *rest)
        if name in names and saves:
            monorepo.write(saves.pop())
        return file

    monkeypatch.setattr(Snapshot, "_read", read_and_save)
    package = package_dir(provision("python", str(monorepo.path)))
    assert [(package / name).read_text() for name in ("a.py", "b.py")] == ["newer", "newer"]


def test_old_edits_leave_the_cache_unless_a_run_is_using_them(monorepo, monkeypatch):
    monkeypatch.setattr(store, "SOURCES_KEPT", 1)
    other_run = f"from parity.targets import provision; provision('python', {str(monorepo.path)!r})"
    packages = []
    for edit in range(3):
        monorepo.write({INIT: f"edit = {edit}"})
        packages.append(package_dir(provision("python", str(monorepo.path))))
    monorepo.write({INIT: "edit = 3"})
    subprocess.run([sys.executable, "-c", other_run], check=True)
    monorepo.write({INIT: "edit = 0"})
    provision("python", str(monorepo.path))
    assert all(package.exists() for package in packages)
    os.close(store._held.pop(next(folder for folder in store._held if folder in packages[1].parents)))
    provision("python", str(monorepo.path))
    assert [package.exists() for package in packages] == [True, False, True]


def test_typescript_is_compiled_without_type_checks_and_keeps_names_and_lines(monorepo, capsys):
    index = """import type { Absent } from 'absent'
export { same } from './same.js'
export const drifted: string = 1
export function fail(): Absent {
  return new (class TypeError extends globalThis.TypeError {})()
}
"""
    (monorepo.path / "strands-ts/src/index.js").unlink()
    sources = {"index.ts": index, "same.ts": "export const same = 1", "__tests__/a.test.ts": "not TypeScript ("}
    monorepo.write({f"strands-ts/src/{name}": text for name, text in sources.items()})
    first = provision("typescript", str(monorepo.path), counts_as="1.23.0")
    assert first.info.counts_as == "1.23.0"
    capsys.readouterr()
    monorepo.write({"strands-ts/src/index.ts": index.replace("= 1", "= 2")})
    second = provision("typescript", str(monorepo.path), counts_as="1.23.0")
    assert capsys.readouterr().err == ""
    code = "import * as s from '@strands-agents/sdk'; console.log(s.drifted, s.fail().constructor.name, s.fail().stack)"
    assert re.match(r"1 TypeError .*/src/index\.ts:5:", printed(first, code), re.DOTALL)
    assert printed(second, code).startswith("2 ")

    monorepo.write({"strands-ts/src/same.ts": "\nexport const = 1"})
    with pytest.raises(ParityError, match=r"(?s)could not be built.*src/same\.ts:2:"):
        provision("typescript", str(monorepo.path), counts_as="1.23.0")


def test_a_url_follows_its_branch_and_a_fetched_commit_needs_no_server(monorepo):
    url = monorepo.path.as_uri()
    first = provision("python", f"git+{url}@main")
    proposed = monorepo.commit("Propose", {INIT: "moved = True"})
    monorepo.git("update-ref", "refs/pull/9/head", proposed)
    assert provision("python", url).info.spec == f"{url}@{proposed}"
    assert provision("python", f"{url}@pull/9/head", fix_refs=["#9"]).info.fixes == ["#9"]
    with pytest.raises(ParityError, match="Did you mean 'main'"):
        provision("python", f"{url}@mian")
    monorepo.path.rename(monorepo.path.with_name("moved"))
    assert provision("python", first.info.spec) == first
    with pytest.raises(ParityError, match="could not be fetched"):
        provision("python", f"{url}@main")


def test_each_sdk_counts_only_its_own_ancestor_tags(monorepo):
    def nearest(sdk):
        return nearest_release(sdk, reader(monorepo), "HEAD")

    assert (nearest("python"), nearest("typescript")) == ("1.40.0", None)
    for tag in (
        "python/v1.99.0",
        "python/v1.100.0",
        "python/v1.101.0rc1",
        "harness-python/v2.0.0",
        "typescript/v1.4.0",
    ):
        monorepo.git("tag", tag)
    monorepo.git("tag", "python/v3.0.0", monorepo.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "Later"))
    assert (nearest("python"), nearest("typescript")) == ("1.100.0", "1.4.0")


def test_plain_tags_are_the_typescript_repositorys_own(monorepo):
    monorepo.git("tag", "--delete", "v1.40.0")
    monorepo.git("rm", "-r", "strands-py")
    monorepo.git("tag", "v1.3.0", monorepo.commit("TypeScript alone"))
    assert nearest_release("typescript", reader(monorepo), "HEAD") == "1.3.0"


def test_fixes_are_those_in_the_history(monorepo):
    squashed = monorepo.commit("Fix (#12)", {INIT: "a = 1"})
    monorepo.commit("Another SDK's (#13)", {"strands-ts/src/index.js": "1"})
    monorepo.commit("Prepare for #14 (#150)", {INIT: "a = 2"})
    monorepo.git("switch", "--create", "topic")
    monorepo.commit("Work", {INIT: "a = 3"})
    monorepo.git("switch", "main")
    monorepo.git("merge", "--no-ff", "topic", "-m", "Merge pull request #16 from fork/topic")
    head = monorepo.git("rev-parse", "HEAD")
    later = monorepo.commit("Later (#17)", {INIT: "a = 4"})
    held = ["#12", "https://example.com/a/b/pull/12/files", "#16", squashed[:8], f"https://example.com/commit/{head}"]
    others = ["#1", "#13", "#14", "#15", "#17", later, "0" * 40]
    assert fixes_held("python", reader(monorepo), head, held + others) == held
    with pytest.raises(ParityError, match="neither a commit nor a pull request"):
        fixes_held("python", reader(monorepo), head, ["soon"])


def test_commits_between_lists_changes_to_one_sdks_source(monorepo):
    monorepo.commit("Python", {INIT: "a = 1"})
    monorepo.commit("TypeScript", {"strands-ts/src/index.js": "1"})
    monorepo.commit("Tests", {"strands-ts/src/__tests__/a.js": "", "strands-py/tests/a.py": ""})
    head = monorepo.commit("Both", {"shared/data.txt": "2"})
    path = str(monorepo.path)
    found = {sdk: commits_between(sdk, path, "v1.40.0") for sdk in ("python", "typescript")}
    assert [commit.subject for commit in found["python"]] == ["Become a monorepo", "Python", "Both"]
    assert [commit.subject for commit in found["typescript"]] == ["Become a monorepo", "TypeScript", "Both"]
    assert found["python"][-1].spec == f"{path}@{head}"
    with pytest.raises(ParityError, match="not an ancestor"):
        commits_between("python", path, "main", "v1.40.0")


def test_a_build_that_does_more_than_compile_is_not_played_without_that(monorepo):
    manifest = (monorepo.path / "strands-ts/package.json").read_text()
    monorepo.write({"strands-ts/package.json": manifest.replace("tsconfig.json", "tsconfig.json && node patch.js")})
    with pytest.raises(ParityError, match="does more than call tsc"):
        provision("typescript", str(monorepo.path), counts_as="1.23.0")


def test_what_cannot_be_built_says_why(monorepo, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    (tmp_path / "plain").mkdir()
    monorepo.write({"strands-py/backend.py": "raise SystemExit('the backend is broken')"})
    for sdk, spec, problem in [
        ("python", tmp_path / "plain", "is not a git checkout"),
        ("python", monorepo.path / "shared", "is a folder within the checkout"),
        ("python", f"{monorepo.path}@--all", "has no branch, tag or commit"),
        ("typescript", f"{monorepo.path}@v1.40.0", "does not hold the TypeScript SDK"),
        ("typescript", monorepo.path, "No release tag"),
        ("python", monorepo.path, "(?s)could not be built.*the backend is broken"),
    ]:
        with pytest.raises(ParityError, match=problem):
            provision(sdk, str(spec))


def test_a_shared_file_of_any_kind_can_change_the_build():
    names = ["shared/prompt.md", "strands-py/scripts/template.md", "strands-py/README.md"]
    assert [steers_build(name, "strands-py") for name in names] == [True, True, False]
