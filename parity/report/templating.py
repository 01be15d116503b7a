"""The templates of the pages, and what they may call."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from parity.common.text import count, printable
from parity.model.sdks import SDK_NAMES
from parity.report import api_text, backlog, backlog_text, text, trend
from parity.report.cause_text import cause_notes, evidence
from parity.report.changes import since_baseline
from parity.report.overview import GAP_STATES, WORST_BUGS
from parity.report.rows import AGREEMENT_LABELS, STANDING_LABELS
from parity.report.verdicts import MEANINGS, SYMBOLS

TEMPLATES = Path(__file__).with_name("templates")


def _visible(value: Any) -> Any:
    return printable(value, keep_lines=True) if type(value) is str else value


def _prose(words: str) -> Markup:
    """For a page with no script: what stands between backticks is code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(_visible(words)))))


_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    bytecode_cache=FileSystemBytecodeCache(),
    autoescape=True,
    auto_reload=False,
    finalize=_visible,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.filters |= {
    "count_of": count,
    "component": lambda value: quote(value, safe="/"),
    "number": "{:,}".format,
    "prose": _prose,
}
_environment.globals |= {
    "AGREEMENT_LABELS": AGREEMENT_LABELS,
    "GAP_STATES": GAP_STATES,
    "WORST_BUGS": WORST_BUGS,
    "MEANINGS": MEANINGS,
    "SDK_NAMES": SDK_NAMES,
    "STANDING_LABELS": STANDING_LABELS,
    "SYMBOLS": SYMBOLS,
    "api_text": api_text,
    "backlog": backlog,
    "backlog_text": backlog_text,
    "cause_notes": cause_notes,
    "evidence": evidence,
    "since_baseline": since_baseline,
    "style": Markup((TEMPLATES / "style.css").read_text("utf-8")),
    "text": text,
    "trend": trend,
}
# Loaded on import, which a run does while it waits for its runners.
_COMPILED = {name: _environment.get_template(name) for name in _environment.list_templates(["html"])}


def render(name: str, **values: Any) -> str:
    return _COMPILED[name].render(values)


def render_file(template: Path, **values: Any) -> str:
    """A page of another package, which may use these parts and filters."""
    beside = _environment.overlay(loader=FileSystemLoader([template.parent, TEMPLATES]))
    return beside.get_template(template.name).render(values)
