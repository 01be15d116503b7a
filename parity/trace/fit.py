"""Markdown in sections, cut to a size by leaving out the lines that matter least."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass
class Section:
    chapter: str  # a heading that it shares with its neighbours, or none
    opening: str  # its own heading, and the head of its table
    lines: list[tuple[int, str]]  # each with a rank; the lowest is kept longest


def size(text: str) -> int:
    """In bytes, which are never fewer than the characters however GitHub counts those."""
    return len(text.encode(errors="backslashreplace"))


def text_of(sections: Sequence[Section]) -> str:
    blocks = []
    for chapter, group in groupby((one for one in sections if one.lines), key=lambda one: one.chapter):
        blocks += [chapter] if chapter else []
        blocks += ["\n".join([one.opening, *(line for _, line in one.lines)]) for one in group]
    return "\n\n".join(blocks)


def cut(sections: Sequence[Section], room: int) -> list[Section]:
    ranked = sorted(
        (rank, index, position)
        for index, section in enumerate(sections)
        for position, (rank, _) in enumerate(section.lines)
    )
    kept: list[list[int]] = [[] for _ in sections]
    for _, index, position in ranked:
        section = sections[index]
        cost = size(section.lines[position][1]) + 1
        cost += 0 if kept[index] else size(f"{section.chapter}\n\n{section.opening}\n\n")
        if cost <= room:
            room -= cost
            kept[index].append(position)
    return [
        Section(section.chapter, section.opening, [section.lines[position] for position in sorted(positions)])
        for section, positions in zip(sections, kept, strict=True)
    ]
