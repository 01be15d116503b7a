"""The command line: a file per command, each of which parses, calls and prints."""

import gc
import importlib
import signal
import sys
from copy import copy
from typing import Any

import click

from parity.cli.streams import open_streams
from parity.common.errors import ParityError
from parity.common.text import printable

# Here rather than in each command's file, so that --help imports none of them.
_BY_READER = {
    "Run it": {
        "run": "Play scenarios on both SDKs, judge them and write the reports.",
        "show": "Show what the two SDKs did in one scenario, side by side.",
        "report": "Render a stored result again, without running.",
        "api": "Compare the SDKs' public names, options and defaults.",
    },
    "Fix a bug": {
        "gaps": "List the known gaps, worst first, with the commands for each.",
        "debug": "Play one scenario on one SDK in the foreground, for prints and debuggers.",
        "export": "Print a scenario as a stand-alone program or test for one SDK.",
        "draft": "Print a draft of the upstream bug report or port request for a gap.",
        "bisect": "Find the release or commit at which a scenario's behaviour changed.",
    },
    "Write a scenario": {
        "init": "Write a small working suite of your own.",
        "check": "Validate the fixtures and the matrix without running anything.",
        "accept": "Record what the SDKs did in the last run, and the gaps that explain it.",
        "fuzz": "Generate scenarios to find differences that no fixture shows.",
        "coverage": "Measure which lines of each SDK the scenarios reach.",
    },
    "Keep the nightly job": {
        "diff": "Say what changed between two results, and which SDK moved.",
        "trend": "Draw whether parity is improving, from stored results and sweeps.",
        "upgrade": "Move the matrix to newer releases, and clear what has become obsolete.",
        "sweep": "Play the suite on a range of releases, and draw a grid.",
        "merge": "Join the shards of a run or a sweep.",
    },
    "Review a port": {
        "matrix": "Print the traceability matrix as Markdown, for a port's pull request.",
        "trace": "Join the SDKs' own test results to the matrix.",
    },
    "Look after an installation": {
        "cache": "List or clear the installed SDK builds.",
        "migrate": "Carry a suite of format 1 over: its pins become records.",
    },
}
COMMANDS = [name for commands in _BY_READER.values() for name in commands]
_REPLACE_REPORTS = ("run", "api", "merge", "upgrade", "fuzz")
# These choose nothing that is played or judged, so a wrapper may give them again.
_LAST_WINS = ("out", "timeout", "jobs")


def _refuse_two_values(command: click.Command, arguments: list[str]) -> None:
    """click keeps the last, so that the other build, provider or gap would be passed over without a word."""
    single = [one for one in command.params if isinstance(one, click.Option) and not (one.multiple or one.is_flag)]
    gathering = {one: copy(one) for one in single if one.name not in _LAST_WINS}
    for one in gathering.values():
        one.multiple = True
    lenient = click.Command(command.name, params=[gathering.get(one, one) for one in command.params])  # type: ignore[call-overload]
    given = lenient.make_parser(click.Context(lenient, resilient_parsing=True)).parse_args(list(arguments))[0]
    for one in gathering:
        if len(set(given.get(one.name or "", ()))) > 1:
            raise click.UsageError(f"{one.opts[0]} takes one value, and is given several. Use a command for each.")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from parity.common.errors import suggest

            ctx.fail(f"No such command '{cmd_name}'. {suggest(cmd_name, COMMANDS)}")
        command: click.Command = importlib.import_module(f"parity.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command:
            ctx.invoked_subcommand = name
            _refuse_two_values(command, arguments)
        return name, command, arguments

    def invoke(self, ctx: click.Context) -> Any:
        arguments = list(ctx.args)
        try:
            return super().invoke(ctx)
        except click.UsageError:
            name = ctx.invoked_subcommand
            if name in _REPLACE_REPORTS and (command := self.get_command(ctx, name)):
                from parity.cli.publish import clear_after_usage_error

                clear_after_usage_error(command, arguments)
            raise

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, commands in _BY_READER.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="strands-parity")
def cli() -> None:
    """Do the Strands Agents Python and TypeScript SDKs do the same thing?

    Exit status: 0 if all is explained, 1 for findings, 2 if something could not be judged.
    """


def main() -> None:
    # Decoded JSON has no cycles, and searching it for them can take longer than judging it.
    gc.set_threshold(200_000)
    # A runner waits for each answer of a scripted server, whose thread would wait 5 ms at a time for the judge.
    sys.setswitchinterval(0.0003)
    open_streams()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(cli.main(prog_name="parity", standalone_mode=False))
    except click.ClickException as error:
        error.show()
    except click.Abort:
        click.echo("Interrupted.", err=True)
    except (ParityError, OSError) as error:
        click.echo(f"Error: {printable(str(error), keep_lines=True)}", err=True)
    except Exception:
        # Python's own status for a crash is 1, which here would mean findings.
        sys.excepthook(*sys.exc_info())
    finally:
        gc.freeze()  # spares the collector its last pass over everything
    sys.exit(2)
