"""A point of order: play stops, every clock with it, and hands lie face down."""

from typing import TYPE_CHECKING

from brelan_mao._engine.state import Pause

if TYPE_CHECKING:
    from brelan_mao._engine.game import Mao

TIMER = "pause"
CALM_SECONDS = 1
"""What was on its way when a point of order began or ended is not penalised."""


def stop(game: "Mao", seat: int, rule: str, seconds: float) -> None:
    table = game.table
    if game.pause is None:
        game.pause, game.pause_edge = Pause(seat, rule, table.now, list(game.duties)), table.now
        table.clocks.freeze()
        table.clocks.set(TIMER, seconds)
        table.emit("point_of_order", seat=seat)


def resume(game: "Mao") -> None:
    table, pause = game.table, game.pause
    if pause is None:
        return
    game.paused_for += table.now - pause.since
    game.pause, game.pause_edge = None, table.now
    table.clocks.cancel(TIMER)
    table.clocks.thaw()
    table.emit("point_of_order_ended")
    for seat in pause.changed:
        table.emit("dealt", to=seat, seat=seat, cards=game.chairs[seat].hand)
