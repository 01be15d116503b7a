"""Options that several commands share."""

import functools
import shlex
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from parity.common.errors import ParityError
from parity.common.text import printable
from parity.model.sdks import SDKS, Sdk
from parity.model.turns import Provider
from parity.runners.protocol import TIMEOUT_SECONDS
from parity.suite.root import suite_root

if TYPE_CHECKING:
    from parity.suite.suite import Suite

Command = Callable[..., Any]
_SPEC = "a version, latest, a {package}, a checkout, or a git URL with @REF."


def default_out(name: str = "latest") -> Path:
    """In the suite's root, so that every folder of a suite has the same last run."""
    return (suite_root() or Path()) / "reports" / name


def last_run() -> Path:
    """For a command that is given no result."""
    if not (default_out() / "result.json").exists():
        raise ParityError(f"There is no result in {default_out()}.", "Run `parity run` first, or name a stored result.")
    return default_out()


def announced(suite: "Suite") -> "Suite":
    """For a command whose output does not say which suite it used."""
    click.echo(printable(f"Suite: {suite.name}"), err=True)
    return suite


def out_option_for(name: str) -> Callable[[Command], Command]:
    return click.option(
        "--out",
        type=click.Path(path_type=Path),
        metavar="DIR",
        default=functools.partial(default_out, name),
        help=f"The output folder.  [default: reports/{name} in the suite]",
    )


matrix_option = click.option(
    "--matrix",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The matrix.  [default: the nearest matrix.yaml, here or above, else the bundled one]",
)
out_option = out_option_for("latest")
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=TIMEOUT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="The time that one scenario may take.",
)
baseline_option = click.option(
    "--baseline",
    "baseline_path",
    type=click.Path(path_type=Path),
    metavar="RESULT",
    help="Lead the reports with what changed since this result, or the one in this output folder.",
)
result_option = click.option(
    "--result",
    "result_path",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="A result.json, or its folder.  [default: reports/latest in the suite]",
)


def _runner_commands(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> dict[Sdk, list[str]]:
    commands: dict[Sdk, list[str]] = {}
    for value in values:
        name, _, command = value.partition("=")
        try:
            program, *arguments = shlex.split(command)
            sdk = SDKS[SDKS.index(name)]
        except ValueError:
            raise click.BadParameter("write python=COMMAND or typescript=COMMAND.") from None
        if sdk in commands:
            raise click.BadParameter(f"give one command for {sdk}.")
        # A runner starts in a folder of its own, with none of the user's PATH.
        words = [shutil.which(program) or program, *arguments]
        commands[sdk] = [str(Path(word).absolute()) if Path(word).is_file() else word for word in words]
    return commands


_TARGET_OPTIONS = [
    click.option("--python", metavar="SPEC", help=f"The Python SDK: {_SPEC.format(package='wheel')}"),
    click.option("--typescript", metavar="SPEC", help=f"The TypeScript SDK: {_SPEC.format(package='tarball')}"),
    click.option("--python-counts-as", metavar="VERSION", help="The version to use for it in gap ranges."),
    click.option("--typescript-counts-as", metavar="VERSION", help="Likewise."),
    matrix_option,
]
_BUILD_OPTIONS = [
    *_TARGET_OPTIONS,
    click.option(
        "--provider",
        type=click.Choice(get_args(Provider)),
        help="Play through the SDKs' real classes for this provider, against a loopback server.",
    ),
]
_JUDGING_OPTIONS = [
    click.option("--no-gaps", is_flag=True, help="Let no known gap explain anything."),
    timeout_option,
    click.option(
        "--jobs",
        type=click.IntRange(min=1),
        metavar="N",
        help="The most runners per SDK.  [default: the number of cores]",
    ),
    click.option(
        "--runner",
        "runners",
        multiple=True,
        metavar="SDK=COMMAND",
        callback=_runner_commands,
        help="Use your own runner for one side.",
    ),
]
_SELECTION_OPTIONS = [
    click.argument("paths", nargs=-1, metavar="[PATH|ID]..."),
    click.option("--feature", "features", multiple=True, metavar="NAME", help="Only this feature."),
    click.option(
        "--id", "ids", multiple=True, metavar="ID", help="Only this scenario or table; * stands for any text."
    ),
    click.option(
        "-k",
        "--text",
        "texts",
        multiple=True,
        metavar="TEXT",
        help="Only scenarios with this text in their id or title.",
    ),
]


def _with(options: Sequence[Callable[[Command], Command]], command: Command) -> Command:
    return functools.reduce(lambda decorated, option: option(decorated), reversed(options), command)


def setup_options(command: Command) -> Command:
    """Adds the options for targets and judging, and hands them to the command as `setup`."""
    return _with([*_BUILD_OPTIONS, *_JUDGING_OPTIONS], _given_setup(command))


def build_options(command: Command) -> Command:
    """As `setup_options`, with only those that say what to play on."""
    return _with(_BUILD_OPTIONS, _given_setup(command))


def target_options(command: Command) -> Command:
    """As `build_options`, for a command that plays nothing."""
    return _with(_TARGET_OPTIONS, _given_setup(command))


def _given_setup(command: Command) -> Command:
    @functools.wraps(command)
    def with_setup(**given: Any) -> Any:
        from parity.engine import Setup

        setup = Setup(
            specs={sdk: spec for sdk in SDKS if (spec := given.pop(sdk)) is not None},
            counts_as={sdk: version for sdk in SDKS if (version := given.pop(f"{sdk}_counts_as"))},
            gaps=not given.pop("no_gaps", False),
            **{name: given.pop(name) for name in ("matrix", "provider", "runners", "timeout", "jobs") if name in given},
        )
        return command(setup=setup, **given)

    return with_setup


def selection_options(command: Command) -> Command:
    """Adds the ways to choose scenarios, and hands them to the command as `selection`."""

    @functools.wraps(command)
    def with_selection(**given: Any) -> Any:
        from parity.suite.suite import Selection

        selection = Selection(**{name: given.pop(name) for name in ("paths", "features", "ids", "texts")})
        return command(selection=selection, **given)

    return _with(_SELECTION_OPTIONS, with_selection)
