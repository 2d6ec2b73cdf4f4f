"""The parts of the full screen, each as styled lines."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from brelan_clients._terminal import words
from brelan_clients._terminal.board import Board
from brelan_clients._terminal.cards import colour, in_order, is_card
from brelan_clients._terminal.chips import Chip, clipped, padded, width_of
from brelan_clients._terminal.moves import Move, values_of
from brelan_clients._terminal.names import Names
from brelan_clients._terminal.questions import Question, Several
from brelan_clients._terminal.styled import Line, unstyled
from brelan_clients._terminal.visit import Visit

_INKS = {"red": "dark red", "black": "black", "trump": "dark blue"}
_ON_DARK = {"red": "light red", "black": "default", "trump": "dark cyan"}

# Each style: foreground, background, and what stands for them without colour.
PALETTE = [
    ("text", "default", "default", "default"),
    ("faint", "dark cyan", "default", "default"),
    ("note", "brown", "default", "default"),
    ("mine", "bold", "default", "bold"),
    ("speech", "dark cyan", "default", "default"),
    ("penalty", "light red", "default", "default"),
    ("warning", "light red,bold", "default", "bold"),
    ("to_play", "dark green,bold", "default", "bold"),
    ("bar", "white", "dark blue", "standout"),
    ("bar turn", "black", "light green", "bold"),
    ("bar lost", "white,bold", "dark red", "bold"),
    ("cloth", "white", "dark green", "default"),
    ("button", "white", "dark blue", "underline"),
    ("button marked", "black", "light green", "standout"),
    ("button selected", "black", "yellow", "standout,bold"),
    *((ink, shade, "white", "standout") for ink, shade in _INKS.items()),
    *((f"{ink} flat", shade, "default", "default") for ink, shade in _ON_DARK.items()),
    *((f"{ink} marked", shade, "light green", "standout") for ink, shade in _INKS.items()),
    *((f"{ink} selected", shade, "yellow", "standout,bold") for ink, shade in _INKS.items()),
]


def fitted(line: Line, width: int) -> Line:
    """The line, cut or filled to exactly this width."""
    spans = []
    for style, text in line:
        spans.append((style, text := clipped(text, width) if width else ""))
        width -= width_of(text)
    return [*spans, ("text", " " * width)]


def header(visit: Visit, board: Board, width: int) -> Line:
    names, view = visit.names, visit.client.view
    title = " · ".join([f" {visit.title}", names(words.TABLE, table=view["table"]), *board.state()])
    flag = ("bar", "")
    if not visit.client.connected and visit.client.table:
        flag = ("bar lost", f" {names(words.LOST)} ")
    elif "seat" not in view:
        flag = ("bar", f" {names(words.WATCHING)} ")
    elif view["seat"] in view.get("turn", ()) and visit.offers:
        flag = ("bar turn", f" {names(words.YOUR_TURN)} ")
    keys = f"  {names(words.KEYS)} "
    return [("bar", padded(title, max(0, width - width_of(flag[1] + keys)))), flag, ("bar", keys)]


def seats(board: Board, names: Names, width: int) -> list[Line]:
    labels = [clipped(names.label(key), 8) for key in board.columns()]
    rows = board.seats()
    sizes = [
        max(map(width_of, [label, *(row.figures[at] for row in rows)])) for at, label in enumerate(labels)
    ]
    room = max(6, width - 2 - sum(sizes) - len(sizes))

    def figures(cells: Sequence[str]) -> str:
        return "".join(f" {cell:>{size}}" for cell, size in zip(cells, sizes, strict=True))

    lines = [[("faint", " " * (room + 2) + figures(labels))]] if labels else []
    for row in rows:
        style = "to_play" if row.to_play else "mine" if row.mine else "text"
        marks = clipped(f" ({', '.join(row.marks)})", room - 5) if row.marks else ""
        name = clipped(row.name, room - width_of(marks))
        lines.append(
            [
                (style, ("> " if row.to_play else "  ") + name),
                ("faint", padded(marks, room - width_of(name))),
                (style, figures(row.figures)),
            ]
        )
    return lines


def cloth(piles: Mapping[str, Sequence[Any]], names: Names, width: int, *, tall: bool) -> list[Line]:
    """The face-up piles, side by side, with each one's oldest cards left out if need be."""
    shown = {name: list(pile) for name, pile in piles.items() if pile}
    while True:
        lines = _piles(shown, names, tall=tall)
        longest = max(shown.values(), key=len, default=[])
        if width_of(unstyled(lines[0])) <= width or len(longest) <= 1:
            return [[*line, ("cloth", " " * (width - width_of(unstyled(line))))] for line in lines]
        del longest[0]


def _piles(piles: Mapping[str, Sequence[Any]], names: Names, *, tall: bool) -> list[Line]:
    top: Line = []
    middle: Line = []
    bottom: Line = []
    for name, pile in piles.items():
        label = f" {padded(names.label(name), max(8, width_of(names.label(name))))} "
        for line in (top, middle, bottom):
            line.append(("cloth", label if line is middle else " " * width_of(label)))
        for card in pile:
            face = names.value(card)
            size = max(5, width_of(face) + 2)
            suit = names.notation.parts(card)[1] if is_card(card) and not face.isalpha() else ""
            texts = (face.ljust(size), suit.center(size), face.rjust(size)) if tall else ("", f" {face} ", "")
            for line, text in zip((top, middle, bottom), texts, strict=True):
                line += [(colour(card), text), ("cloth", " ")]
    return [top, middle, bottom] if tall else [middle]


def hand_chips(visit: Visit) -> list[Chip]:
    """The cards that some offer takes stand out, and only those can be chosen."""
    offered = [] if visit.question else [value for offer in visit.offers for value in values_of(offer)]
    chips, twins = [], Counter[str]()
    for card in in_order(visit.client.view.get("hand", [])):
        twins[str(card)] += 1
        style = colour(card) if card in offered else f"{colour(card)} flat"
        chips.append(Chip(("card", card, twins[str(card)]), visit.names.value(card), style, card in offered))
    return chips


def move_chips(visit: Visit) -> list[Chip]:
    """A button for each offer, or for each value of an offer that is just a short list."""
    names, hand, chips = visit.names, visit.client.view.get("hand", []), []
    for offer in visit.offers:
        move, values = Move(offer, {}), values_of(offer)
        key = move.missing[0] if len(move.missing) == 1 else None
        if key is None or not isinstance(offer[key], list):
            chips.append(Chip(("offer", offer, ""), move.describe(names), "button"))
        elif all(value in hand for value in values):
            continue  # those are chosen in the hand
        elif len(values) > 8 or key == "seat":
            chips.append(Chip(("offer", offer, ""), move.describe(names), "button"))
        else:
            for value in values:
                alone = len(visit.offers) == 1 and isinstance(value, str) and not is_card(value)
                label = names.value(value, key) if alone else Move(offer, {key: value}).describe(names)
                chips.append(Chip(("offer", offer, names.value(value, key)), label, "button"))
    return chips + [Chip(("line", line), label, "button") for label, line in visit.buttons()]


def choice_chips(question: Question, typed: str) -> list[Chip]:
    """The choices that fit what is typed. Picking several shows them all, with their marks."""
    several = question if isinstance(question, Several) else None
    places = question.fitting(typed) if typed and not several else range(len(question.choices))
    chips, numbered = [], question.numbered
    for at in places:
        value, label, _ = question.choices[at]
        style = colour(value) if is_card(value) else "button"
        label = f"{at + 1} {label}" if numbered else label
        if several:
            style, label = (f"{style} marked", f"*{label}") if at in several.marked else (style, f" {label}")
        chips.append(Chip(("choice", at), label, style))
    return chips


def help_page(visit: Visit, width: int) -> list[Line]:
    entries = words.TYPING_HELP + words.KEY_HELP + words.ORDER_HELP + words.HOST_HELP * bool(visit.host)
    return [
        [("note", " " + padded("" if at else visit.names(typed), 17)), ("text", part)]
        for typed, does in entries
        for at, part in enumerate(textwrap.wrap(visit.names(does), width - 18))
    ]
