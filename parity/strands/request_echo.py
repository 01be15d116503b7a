"""Leaves out of the requests what only repeats a difference in `modelCalls`, where it is reported once.

A part goes only if the two provider classes were given different things, and it is exactly what its own was given,
put in the provider's format. Whatever a class adds, drops or changes stays, to be compared.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import reduce
from operator import getitem
from typing import Any

from msgspec import UNSET

from parity.judge.align import align
from parity.model.equality import canonical, same
from parity.model.messages import blocks_of
from parity.model.outcome import Json, View, agent_steps
from parity.wire.dialect import Keys, Plain
from parity.wire.providers import DIALECTS

_MISSHAPEN = (AttributeError, KeyError, TypeError)


def request_echo(python: View, typescript: View) -> bool:
    plain = DIALECTS[python["provider"]].plain
    ours, theirs = dict(agent_steps(python)), dict(agent_steps(typescript))
    changed = False
    for place in ours.keys() & theirs.keys():
        changed |= _settle(ours[place], theirs[place], plain)
    for place in ours.keys() ^ theirs.keys():
        record = ours.get(place) or theirs[place]  # the whole step is the difference
        if all(_only_echoes(record, index, plain) for index in range(len(record["requests"]))):
            del record["requests"]
            changed = True
    return changed


def _settle(left: Json, right: Json, plain: Plain) -> bool:
    if same(left["modelCalls"], right["modelCalls"]):
        return False
    before = [left["requests"], right["requests"]]
    ours, theirs = (dict(enumerate(requests)) for requests in before)
    for i, j in align(left["modelCalls"], right["modelCalls"]):
        if i in ours and j in theirs:
            calls = left["modelCalls"][i], right["modelCalls"][j]
            ours[i], theirs[j] = _without_echoes(ours[i], theirs[j], calls, plain)
        elif j is None and i is not None and _only_echoes(left, i, plain):
            del ours[i]
        elif i is None and j is not None and _only_echoes(right, j, plain):
            del theirs[j]
    left["requests"], right["requests"] = list(ours.values()), list(theirs.values())
    return before != [left["requests"], right["requests"]]


def _only_echoes(record: Json, index: int, plain: Plain) -> bool:
    """For a call that only one SDK made: whether its request has what was given, and is otherwise like the last."""
    if len(record["requests"]) != len(record["modelCalls"]):
        return False
    call, request = record["modelCalls"][index], record["requests"][index]
    lists, settings = _lists(call, plain), plain.settings(call)
    given = {keys[0] for keys in (*lists, *settings)}
    last, own = (
        {key: value for key, value in one.items() if key not in given}
        for one in (record["requests"][max(index - 1, 0)], request)
    )
    return (
        same(own, last)
        and all(items == [canonical(item) for item in _at(request, keys) or ()] for keys, items in lists.items())
        and all(same(_at(request, keys), value) for keys, value in settings.items())
    )


def _lists(call: Json, plain: Plain) -> dict[Keys, list[bytes]]:
    """The call's messages and tools in the provider's format, by their places in a request."""
    uses = [block.get("toolUse") for message in call["messages"] for block in blocks_of(message)]
    names = {str(use.get("toolUseId")): use.get("name", "") for use in uses if isinstance(use, dict)}
    return {
        plain.messages_at: _encoded(call["messages"], lambda message: plain.message(message, names)),
        plain.tools_at: _encoded(call["tools"], lambda spec: [plain.tool(spec)]),
    }


def _without_echoes(ours: Json, theirs: Json, calls: tuple[Json, Json], plain: Plain) -> tuple[Json, Json]:
    requests = [ours, theirs]
    lists, settings = [_lists(call, plain) for call in calls], [plain.settings(call) for call in calls]
    for name, keys in (("messages", plain.messages_at), ("tools", plain.tools_at)):
        sent = [_at(request, keys) for request in requests]
        if all(isinstance(items, list) for items in sent) and not same(calls[0][name], calls[1][name]):
            kept = _without_items(sent, [own[keys] for own in lists])
            requests = [_with(request, keys, items) for request, items in zip(requests, kept, strict=True)]
    for keys in settings[0]:
        given = [own[keys] for own in settings]
        if not same(*given) and same([_at(request, keys) for request in requests], given):
            requests = [one if _at(one, keys) is None else _with(one, keys, UNSET) for one in requests]
    return requests[0], requests[1]


def _at(value: Any, keys: Keys) -> Any:
    """None if it is not there."""
    try:
        return reduce(getitem, keys, value)
    except (LookupError, TypeError):
        return None


def _with(holder: Any, keys: Keys, value: Any) -> Any:
    """A copy with another value at a place that it has, or for UNSET with none."""
    changed = holder.copy()
    changed[keys[0]] = _with(holder[keys[0]], keys[1:], value) if keys[1:] else value
    if changed[keys[0]] is UNSET:
        del changed[keys[0]]
    return changed


def _encoded(items: Iterable[Json], plain: Callable[[Json], list[Json]]) -> list[bytes]:
    encoded: list[bytes] = []
    for item in items:
        try:
            encoded += map(canonical, plain(item))
        except _MISSHAPEN:
            encoded.append(canonical({"$noPlainForm": item}))  # nothing is its echo, nor is its absence
    return encoded


def _without_items(lists: list[list[Json]], plain: list[list[bytes]]) -> list[list[Json]]:
    """Where the calls differ, drops the items of both requests, unless either class did not send its own as it was."""
    sent = [_places(own, [canonical(item) for item in items]) for items, own in zip(lists, plain, strict=True)]
    echoes: list[set[int]] = [set(), set()]
    starts = []
    for edit in _edits(*plain):
        if all(index in sent[side] for side in (0, 1) for index in edit[side]):
            if all(edit):  # how many items that stay come before it, such as a class's own tool or cache point
                starts.append({sent[side][edit[side][0]] - len(echoes[side]) for side in (0, 1)})
            for side in (0, 1):
                echoes[side].update(sent[side][index] for index in edit[side])
    kept = [[item for index, item in enumerate(lists[side]) if index not in echoes[side]] for side in (0, 1)]
    return lists if same(*kept) and any(len(start) > 1 for start in starts) else kept


def _places(given: list[bytes], sent: list[bytes]) -> dict[int, int]:
    """Where in the request each item is that was sent unchanged."""
    runs = SequenceMatcher(None, given, sent).get_matching_blocks()
    places = {run.a + offset: run.b + offset for run in runs for offset in range(run.size)}
    is_reordered = (Counter(given) & Counter(sent)).total() > len(places)
    return {} if is_reordered else places


def _edits(ours: list[bytes], theirs: list[bytes]) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    for kind, low, high, other_low, other_high in SequenceMatcher(None, ours, theirs).get_opcodes():
        left, right = range(low, high), range(other_low, other_high)
        if kind != "equal":
            yield from (
                (([i], [j]) for i, j in zip(left, right, strict=True)) if len(left) == len(right) else [(left, right)]
            )
