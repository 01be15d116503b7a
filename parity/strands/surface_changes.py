"""What changed from one pair of surfaces to another, as far as it matters to parity."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from parity.model.matrix import Api
from parity.model.sdks import OTHER, SDKS, Sdk
from parity.model.surface import Item, Surface, SurfaceFinding, What, facts, split
from parity.strands.counterparts import Pairing


def changes(before: Mapping[Sdk, Surface], now: Pairing) -> list[SurfaceFinding]:
    names = {sdk: differing(before[sdk], now.surfaces[sdk]) for sdk in SDKS}
    if not any(names.values()):
        return []
    then = Pairing(before, now.api)
    return [finding for sdk in SDKS for name in names[sdk] for finding in _findings(sdk, name, then, now)]


def differing(before: Surface, after: Surface) -> list[str]:
    return sorted(name for name in before | after if facts(before.get(name)) != facts(after.get(name)))


def why_deliberate(api: Api, sdk: Sdk, name: str) -> str | None:
    return next((one.note for one in api.deliberate if any(fits(each, name) for each in one.of(sdk))), None)


def fits(pattern: str, name: str) -> bool:
    return bool(_compiled(pattern).fullmatch(name)) if "*" in pattern else pattern == name


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(".*".join(map(re.escape, pattern.split("*"))))


def _matters(pairing: Pairing, sdk: Sdk, name: str) -> bool:
    """It is part of the public surface, or stands for something that is part of the other SDK's."""
    if (item := pairing.surfaces[sdk].get(name)) is None:
        return False
    theirs = pairing.surfaces[OTHER[sdk]]
    if any(not theirs[other].minor for other in pairing.links[sdk].get(name, ())):
        return True
    if item.minor and item.default is None:
        return False
    owner = split(name)[0]
    return not owner or owner in pairing.links[sdk] or _matters(pairing, sdk, owner)


def _moved_to_a_type(name: str, surface: Surface) -> bool:
    """Whether this literal value's whole list is gone from its field, and a named type has the value."""
    owner, member = split(name)
    if not member.startswith("="):
        return False
    others = [split(one) for one, item in surface.items() if item.kind == "value"]
    if any(holder == owner for holder, _ in others):
        return False
    return any(value == member and surface[holder].kind == "type" for holder, value in others)


def _findings(sdk: Sdk, name: str, then: Pairing, now: Pairing) -> Iterator[SurfaceFinding]:
    was, item = then.surfaces[sdk].get(name), now.surfaces[sdk].get(name)
    mattered, matters = _matters(then, sdk, name), _matters(now, sdk, name)
    owner = split(name)[0]
    # What comes or goes with its owner is told once, as the owner.
    if owner and not all(owner in one.surfaces[sdk] for one in (then, now)):
        return
    counterpart = next(iter(now.links[sdk].get(name) or then.links[sdk].get(name) or [""]))

    def finding(what: What, about: Item, pairing: Pairing = now, **more: object) -> SurfaceFinding:
        area = pairing.area(sdk, name)
        return SurfaceFinding(sdk, what, name, about.kind, area, about.file, counterpart=counterpart, **more)  # type: ignore[arg-type]

    if was and ((was.modules and not (item and item.modules)) or item is None):
        if (mattered or was.modules) and not _moved_to_a_type(name, now.surfaces[sdk]):
            yield finding("removed", was, then)
    elif item and (was is None or (matters and was.minor and not item.minor)):
        theirs = now.surfaces[OTHER[sdk]].get(counterpart)
        if item.minor and (theirs is None or theirs.minor):  # it matters only for its default
            return
        if matters and counterpart:
            yield finding("ported" if counterpart in then.surfaces[OTHER[sdk]] else "both", item)
        elif matters:
            to_port = now.is_compared(sdk, name) and why_deliberate(now.api, sdk, name) is None
            yield finding("added", item, perhaps=now.suggestion(sdk, name), to_port=to_port)
    elif was and item:
        if mattered and (was.kind == "method") != (item.kind == "method"):  # only one of the two is called
            yield finding("removed", was, then)
        if lost := [module for module in was.modules if module not in item.modules]:
            yield finding("unexported", item, before=", ".join(lost))
        if was.bases != item.bases and (mattered or matters):
            yield finding("bases", item, before=f"<{', '.join(was.bases)}>", after=f"<{', '.join(item.bases)}>")
        if (mattered or matters) and was.deprecated != item.deprecated:
            yield finding("deprecated" if item.deprecated else "undeprecated", item)
        if (mattered or matters) and repr(was.default) != repr(item.default):
            to_port = bool(counterpart) and not now.defaults_agree(sdk, name, counterpart, unread=False)
            yield finding("default", item, before=was.default, after=item.default, to_port=to_port)
