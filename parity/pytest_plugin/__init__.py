"""Collects fixtures as pytest items, when asked to with --parity. See docs/own-suite.md.

pytest imports this in every project that has parity installed, so it imports nothing until it is asked.
"""

import argparse
from pathlib import Path
from typing import Any

import pytest

# Listed, since another plugin may have more.
OPTIONS = ("matrix", "python", "typescript", "only", "saved_by", "provider", "no_gaps", "timeout")


class _Once(argparse.Action):
    """Otherwise the last value would win, and the run would not be the one that the first asks for."""

    def __call__(self, parser: Any, namespace: argparse.Namespace, values: Any, option: str | None = None) -> None:
        if getattr(namespace, self.dest, None) not in (None, values):
            raise pytest.UsageError(f"{option} is given twice, perhaps once in addopts. Give it once.")
        setattr(namespace, self.dest, values)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("parity", "parity: the same scenarios on the Strands Python and TypeScript SDKs")
    group.addoption("--parity", action="store_true", help="Collect parity's fixtures as tests.")
    group.addoption(
        "--parity-matrix", action=_Once, type=Path, metavar="FILE", help="The matrix, as for `parity run --matrix`."
    )
    group.addoption("--parity-python", action=_Once, metavar="SPEC", help="The Python SDK's build.")
    group.addoption("--parity-typescript", action=_Once, metavar="SPEC", help="The TypeScript SDK's build.")
    group.addoption(
        "--parity-only", action=_Once, choices=["python", "typescript"], help="Play it against the other's records."
    )
    group.addoption(
        "--parity-saved-by",
        action="append",
        default=[],
        metavar="SDK=VERSION",
        help="Go on from what it saved.",
    )
    providers = ["bedrock", "openai", "openai-responses", "anthropic", "gemini"]
    group.addoption("--parity-provider", action=_Once, choices=providers, help="Play through its classes.")
    group.addoption("--parity-no-gaps", action="store_true", help="Let no known gap explain anything.")
    group.addoption(
        "--parity-timeout", action=_Once, type=float, metavar="SECONDS", help="The time that one scenario may take."
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("parity"):
        from parity.pytest_plugin.collecting import Collecting

        config.addinivalue_line("markers", "parity: a scenario that parity plays on both SDKs")
        config.pluginmanager.register(Collecting(config), "parity-collecting")
    elif any(config.getoption(f"parity_{name}") for name in OPTIONS):
        raise pytest.UsageError("The --parity-* options need --parity, or no scenario would be played.")
