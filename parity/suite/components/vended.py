"""Mistakes in `vended`."""

import re
from collections.abc import Iterator

from msgspec import UNSET, to_builtins

from parity.common.errors import suggest
from parity.model.agents import AgentOrTeam, agents_of
from parity.model.components.vended import SERVER, Page, Vended
from parity.model.fixture import Member
from parity.suite.components._callbacks import check_files, exactly_one, needs
from parity.suite.document import Document, Place
from parity.suite.fixture_team_rules import only

_NAMED = ("name", "description")
_OPTIONS = {
    "notebook": (*_NAMED, "maxNotebookSizeBytes"),
    **dict.fromkeys(("fileEditor", "shell", "bash"), (*_NAMED, "bound")),
    "sleep": (*_NAMED, "maxDuration"),
    "stop": (*_NAMED, "maxMessageLength"),
    "handoffToUser": _NAMED,
    "webFetch": (*_NAMED, "mode", "maxBytes", "maxContentChars"),
    "sandbox": ("cwd", "env", "timeout"),
}
_ONLY_FOR = {
    **dict.fromkeys(("sshOptions", "port", "allowUnknownHosts"), ("ssh",)),
    "user": ("docker",),
    "process": ("docker", "ssh"),
}
_WEB_TOOLS = {"httpRequest": "http_request", "webFetch": "web_fetch"}
_HEADER = re.compile(r"(?!location:|content-length:|transfer-encoding:)[\w-]+:[ -~]*", re.ASCII | re.IGNORECASE)


def check(document: Document, settings: Vended, part: AgentOrTeam, place: Place) -> None:
    for index, tool in enumerate(settings.tools):
        only(document, tool, ("kind", *_OPTIONS.get(tool.kind, ())), (*place, "tools", index), f"a {tool.kind} tool")
        if tool.kind in ("shell", "bash") and not (settings.execute or settings.process):
            raise document.error((*place, "tools", index), "has nothing to answer its commands", 'Add "execute".')
    if settings.files is not UNSET and settings.sandbox != "folder":
        raise document.error((*place, "files"), f"a {settings.sandbox} sandbox has none", 'Script them in "execute".')
    for word, kinds in _ONLY_FOR.items():
        if word in to_builtins(settings) and settings.sandbox not in kinds:
            problem = f"is only for the sandbox {' or '.join(kinds)}"
            raise document.error((*place, word), problem, f'Add "sandbox": "{kinds[0]}".')
    if settings.process is not UNSET:
        _check_process(document, settings, part, place)
    needs(document, settings, place, {"pages": "tools"})
    check_files(document, settings.files or (), (*place, "files"))
    for path, content in (settings.files or {}).items():
        _check_content(document, content, (*place, "files", path))
    if settings.pages is not UNSET and isinstance(part, Member):
        raise document.error((*place, "pages"), "does not apply to a member", "Give them to the fixture's own agent.")
    for path, page in (settings.pages or {}).items():
        _check_page(document, path, page, list(settings.pages or ()), (*place, "pages", path))
    _check_urls(document, settings, part, place[:-2])


def interrupts(settings: Vended) -> Iterator[str]:
    if any(tool.kind == "handoffToUser" for tool in settings.tools):
        yield "strands:handoff-to-user"


def _check_process(document: Document, settings: Vended, part: AgentOrTeam, place: Place) -> None:
    """It stands in for every process that the runner would start."""
    exactly_one(document, settings, place, ("execute", "process"))
    if isinstance(part, Member) or any(one.agent.mcp for one, _, _ in agents_of(part)):
        mend = "Give it to the fixture's own agent, in a scenario without MCP."
        raise document.error((*place, "process"), "cannot be used here", mend)
    for index, reply in enumerate(settings.process or ()):
        if endings := to_builtins(reply).keys() & {"exitCode", "signal", "ends"}:
            exactly_one(document, reply, (*place, "process", index), sorted(endings))
        for piece in (*reply.stdout, *reply.stderr):
            _check_content(document, piece, (*place, "process", index))


def _check_content(document: Document, content: object, place: Place) -> None:
    if isinstance(content, dict) and content.keys() != {"$bytes"}:
        raise document.error(place, "is neither text nor bytes", 'Write text, or {"$bytes": "..."}.')


def _check_page(document: Document, path: str, page: Page, paths: list[str], place: Place) -> None:
    if not re.fullmatch(r"(/[\w.-]+)+", path, re.ASCII):
        raise document.error(place, "is not a plain path", 'Write one like "/orders/7".')
    _check_content(document, page.body, (*place, "body"))
    if page.redirect is not UNSET and page.redirect not in paths:
        raise document.error((*place, "redirect"), f"'{page.redirect}' is no page", suggest(page.redirect, paths))
    for index, header in enumerate(page.headers):
        if not _HEADER.fullmatch(":".join(header)):
            mend = 'Write plain ASCII. The server frames the body, and "redirect" gives the location.'
            raise document.error((*place, "headers", index), "cannot be sent", mend)


def _check_urls(document: Document, settings: Vended, part: AgentOrTeam, place: Place) -> None:
    """The runners' fence would stop any other address, which would read as the SDK's own failure."""
    names = {tool.name or _WEB_TOOLS[tool.kind] for tool in settings.tools if tool.kind in _WEB_TOOLS}
    for name, given, at in _calls(part, place):
        if name not in names:
            continue
        url = str(given.get("url", "") if isinstance(given, dict) else given)
        served = url.startswith(f"{SERVER}/") and settings.pages is not UNSET
        if not served and re.search(r"[:/]", url):
            mend = f'Give the input a "url" such as "{SERVER}/name", and add that path to "pages".'
            raise document.error(at, "is not one of the scenario's pages", mend)


def _calls(part: AgentOrTeam, place: Place) -> Iterator[tuple[str, object, Place]]:
    for index, turn in enumerate(part.model):
        for position, use in enumerate(turn.tool_uses):
            yield use.name, use.raw_input or use.input, (*place, "model", index, "toolUses", position)
    for index, step in enumerate(() if isinstance(part, Member) else part.steps):
        if step.call is not UNSET:
            yield step.call.name, step.call.input, ("steps", index, "call")
