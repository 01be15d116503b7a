"""Python builds, installed with uv."""

import re
import sys
from pathlib import Path

from uv import find_uv_bin

from parity.targets.job import Job
from parity.targets.launchers import interpreter
from parity.targets.probe import probe
from parity.targets.spec import PACKAGES
from parity.targets.store import Build

PACKAGE = PACKAGES["python"]
EXTRAS = "[openai,anthropic]"
NETWORK_MEND = "Check the network and the package index that uv or pip is set to use."

# Importing compiles the modules that a run needs, several times faster than compiling all that were installed.
_PROBE = """
import strands, strands.session.file_session_manager
import importlib.metadata, json, os, platform, sys
found = {each.name.lower().replace("_", "-"): each.version for each in importlib.metadata.distributions()}
package = strands.__path__[0]
files = {vars(module).get("__file__") for module in list(sys.modules.values()) if hasattr(module, "__dict__")}
files |= {os.path.join(at, name) for at, _, names in os.walk(package) for name in names if name.endswith(".py")}
print("\\n" + json.dumps({
    "version": found.pop("strands-agents"),
    "runtime": f"Python {platform.python_version()}",
    "package": package,
    "dependencies": found,
    "files": [sys.executable, os.path.join(sys.prefix, "pyvenv.cfg"), *filter(None, files)],
}))
"""


def versions(job: Job) -> list[str]:
    # uv has no command that lists a package's versions.
    output = job.run(
        [sys.executable, "-m", "pip", "index", "versions", PACKAGE, "--disable-pip-version-check", "--retries=2"],
        problem=f"The releases of {PACKAGE} could not be listed.",
        mend=NETWORK_MEND,
    )
    return re.findall(r"[^,\s]+", output.partition("Available versions:")[2].partition("\n")[0])


def install(what: str | Path, folder: Path, label: str, job: Job, *, afresh: bool) -> Build:
    """Installs a release or a wheel. `afresh` passes over uv's cache, whose files a damaged build shared."""
    requirement = f"{PACKAGE}{EXTRAS}" + (f" @ {what.as_uri()}" if isinstance(what, Path) else f"=={what}")
    python = interpreter(folder.resolve())
    problem = f"{label} could not be installed."
    for arguments in (
        ["venv", "--no-project", "--python", sys.executable, str(folder)],
        ["pip", "install", "--python", str(python), *(["--no-cache"] if afresh else []), requirement],
    ):
        job.run([find_uv_bin(), "--quiet", "--color=never", *arguments], cwd=folder, problem=problem, mend=NETWORK_MEND)
    return probe("python", [python, "-I", "-X", "utf8", "-c", _PROBE], folder, label, job)
