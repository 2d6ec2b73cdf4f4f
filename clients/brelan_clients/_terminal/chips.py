"""The things that the arrows choose among, laid out in rows."""

from typing import Any, NamedTuple

from urwid import calc_width

from brelan_clients._terminal.styled import Line, harmless


class Chip(NamedTuple):
    """A card or a button. `key` stays the same across updates, so that a selection never slides."""

    key: Any
    label: str
    style: str
    live: bool = True


class Placed(NamedTuple):
    chip: Chip
    column: int


Rows = list[list[Placed]]


def width_of(text: str) -> int:
    text = harmless(text)
    return calc_width(text, 0, len(text))


def clipped(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    text = text[:width]
    while text and width_of(text) >= width:
        text = text[:-1]
    return text + "…"


def padded(text: str, width: int) -> str:
    text = clipped(text, width)
    return text + " " * (width - width_of(text))


def arrange(chips: list[Chip], width: int, *, stacked: bool = False) -> Rows:
    rows: Rows = []
    column = width
    for chip in chips:
        chip = chip._replace(label=clipped(chip.label, width - 2))
        size = width_of(chip.label) + 2
        if stacked or column + size > width:
            rows.append([])
            column = 0
        rows[-1].append(Placed(chip, column))
        column += size + 1
    return rows


def drawn(row: list[Placed], selected: Any) -> Line:
    """The selection has brackets as well as a colour, for those who cannot see the colour."""
    line = []
    for chip, _ in row:
        chosen = chip.key == selected
        style = f"{chip.style.split()[0]} selected" if chosen else chip.style
        line += [(style, f"[{chip.label}]" if chosen else f" {chip.label} "), ("text", " ")]
    return line[:-1]


def step(rows: Rows, selected: Any, arrow: str) -> Any:
    """The key of the chip that an arrow leads to."""
    rows = [live for row in rows if (live := [placed for placed in row if placed.chip.live])]
    keys = [placed.chip.key for row in rows for placed in row]
    if not keys:
        return None
    if selected not in keys:
        return {"left": keys[-1], "down": rows[-1][0].chip.key}.get(arrow, keys[0])
    if arrow in ("left", "right"):
        return keys[(keys.index(selected) + (1 if arrow == "right" else -1)) % len(keys)]
    at, column = next((at, p.column) for at, row in enumerate(rows) for p in row if p.chip.key == selected)
    row = rows[(at + (1 if arrow == "down" else -1)) % len(rows)]
    return min(row, key=lambda placed: abs(placed.column - column)).chip.key
