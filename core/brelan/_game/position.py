"""A game away from its table, as a bot or a program explores it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Protocol

from attrs import frozen

from brelan._game.offers import Action


@frozen
class Outcome:
    """How the seats stand, as the game's public view tells it."""

    scores: Sequence[float]
    """By seat. All 0 in a game that keeps no score."""
    winners: Sequence[int] = ()
    """Nobody, until the game is over."""
    teams: Sequence[Sequence[int]] = ()
    lowest_wins: bool = False

    def lead(self, seat: int) -> float:
        """By how much a seat is ahead of its opponents' mean score. More is better, in any game."""
        friends = next((team for team in self.teams if seat in team), (seat,))
        against = [score for other, score in enumerate(self.scores) if other not in friends]
        ours = sum(self.scores[friend] for friend in friends) / len(friends)
        ahead = ours - (sum(against) / len(against) if against else 0)
        return -ahead if self.lowest_wins else ahead


def read_outcome(view: Mapping[str, Any], seats: int) -> Outcome:
    """A key of another shape than the convention's is the game's own, and is passed over."""
    scores = _numbers(view.get("scores"))
    sheet = view.get("sheet")
    teams = view.get("teams")
    return Outcome(
        scores=scores if len(scores) == seats else (0,) * seats,
        winners=_numbers(view.get("winners")),
        teams=tuple(map(_numbers, teams)) if isinstance(teams, list | tuple) else (),
        lowest_wins=isinstance(sheet, Mapping) and bool(sheet.get("lowest_wins")),
    )


def _numbers(value: object) -> tuple[Any, ...]:
    if isinstance(value, list | tuple) and all(isinstance(item, (int, float)) for item in value):
        return tuple(value)
    return ()


class Position(Protocol):
    """The real game with its house rules, but with no views, events or journal, so that it is quick.

    Get one from `PracticeTable.position`, or as a bot's `sight.position`. Time passes by itself: whenever
    nobody has the turn, the next timer runs out. Unless `seat` says otherwise, the first of `turn` moves.
    """

    @property
    def game(self) -> Any:
        """The game's own object. Read its fields, and change them only through `play`."""

    @property
    def seats(self) -> list[int]:
        """The seats that have a player."""

    @property
    def turn(self) -> tuple[int, ...]:
        """The seats that are to act."""

    @property
    def finished(self) -> bool:
        """Whether the game has finished."""

    @property
    def deals(self) -> int:
        """A count that goes up each time that a deal ends."""

    def copy(self) -> "Position":
        """The same position, with the same shuffles to come. Playing one leaves the other as it is."""

    def moves(self, seat: int | None = None, *, most: int = 300) -> list[Action]:
        """A seat's legal moves. Of more than `most`, a sample, which is the same for the same offers.

        Text is left empty, and an offer with a form is left out.
        """

    def play(self, move: Action, seat: int | None = None) -> None:
        """Make a move, or raise `Refused` and change nothing."""

    def play_out(
        self, random: Random, first: Action | None = None, seat: int | None = None, *, most: int = 1000
    ) -> int:
        """Play at random to the end of the deal, or for `most` moves, and return how many were made.

        With `first`, the seat begins with that move, which may itself end the deal.
        """

    def outcome(self) -> Outcome:
        """The scores so far, and the winners once there are any."""

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """The game's public view, with this seat's private one. None is a spectator."""

    def deal_again(self, seat: int, random: Random) -> "Position":
        """A copy in which all that this seat has not seen is dealt again, and later shuffles are new.

        It agrees with what the seat knows, shown voids included, and depends on nothing but that and
        `random`. Raises `Refused` for a game that has neither places nor a `guess_secrets` method.
        """

    def new_game(self, seed: int) -> "Position":
        """The start of another game with these seats, options and rules, dealt as at a `PracticeTable`."""
