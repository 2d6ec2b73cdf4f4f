"""What the known rules make of a line or a gesture, and what they leave unexplained."""

from brelan_mao._bots import wording
from brelan_mao._bots.shadow import Shadow
from brelan_mao._effects import Penalise
from brelan_mao._engine import duties, rulings
from brelan_mao._phrases import find, words_of
from brelan_mao._pictures import Heard


def unexplained(shadow: Shadow, seat: int, kind: str, line: str) -> tuple[list[str], str | None]:
    """The pieces that no known rule calls for or welcomes; and the language, if the owed ones show it."""
    explained: set[int] = set()
    language = None
    with shadow.following() as game:
        owed = tuple(duties.ear(d) for d in game.duties if d.seat == seat and d.gesture == (kind == "do"))
        listeners = rulings.ask(game, "listening", seat=seat) if kind == "say" else []
        for spot in find(line, (*owed, *(listen for _, listen in listeners)), "both")[0]:
            for number, place in spot.readings:
                if number >= len(owed):
                    rule, listen = listeners[number - len(owed)]
                    heard = Heard(seat, listen.phrases[place])
                    answers = rulings.ask(game, "phrase_heard", only=rule.name, heard=heard)
                    if all(isinstance(answer, Penalise) for _, answer in answers):
                        continue
                explained.update(range(spot.start, spot.end))
        english, french = (len(find(line, owed, tongue)[1]) for tongue in ("en", "fr"))
        language = None if english == french else "en" if english < french else "fr"
    pieces, start = [], 0
    for piece in wording.pieces(line):
        words = words_of(piece)
        rest = [word for place, word in enumerate(words, start) if place not in explained]
        pieces += [piece] if len(rest) == len(words) else [" ".join(rest)] if rest else []
        start += len(words)
    return pieces, language
