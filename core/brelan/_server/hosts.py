"""The requests of a table's host."""

import logging
import re
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import trio

from brelan._errors import Refused
from brelan._game.rule import RuleSpec
from brelan._game.sentences import sentence
from brelan._packing import unpack
from brelan._protocol import frames, replies, requests
from brelan._server import worker
from brelan._server.hall import Hall
from brelan._server.journal import UNAVAILABLE
from brelan._server.room import Room
from brelan._server.tokens import fits, hashed, new_code, new_token
from brelan._server.workers import WorkerFailed
from brelan._table import hosting, seating
from brelan._table.commands import Command
from brelan._table.croupier import Croupier
from brelan._table.setup import same_table_again
from brelan._text import Text, nearest, quote
from brelan._typed import to_data

if TYPE_CHECKING:
    from brelan._server.session import Session

logger = logging.getLogger("brelan")

_NOT_HOST = Text("That is not this table’s host token.", "Ce n’est pas le jeton de l’hôte de cette table.")
_NOW_HOST = Text("You are now the host.", "Vous êtes maintenant l’hôte.")
_RULE_NAME = re.compile(r"\w[\w .-]{0,63}")


async def as_host(session: "Session", request: requests.AsHost) -> Room:
    room = await session.find(request.table, request.host_token)
    if fits(request.host_token, room.croupier.state.host):
        session.host_token = room.croupier.state.host
    elif not fits(request.host_token, *session.hall.admin_tokens):
        raise session.address.guessed_wrong(Refused("unauthorized", _NOT_HOST))
    return room


def _where_else(hall: Hall, game: str, name: str) -> str:
    if in_pack := [rule.name for rule in hall.library.installed(game) if rule.pack == name]:
        return f"That is a pack: load one of its rules, such as {in_pack[0]!r}."
    for other in hall.games:
        if any(rule.name == name for rule in hall.library.installed(other)):
            return f"That is a rule of {other}, and this table plays {game}."
    return "Its pack must be installed in the server's environment: see `brelan plugins`."


async def pinned(hall: Hall, game: str, name: str, params: dict[str, Any]) -> RuleSpec:
    """The installed version of a rule, imported away from the loop."""
    try:
        spec = hall.library.pin(game, name, params)
    except Refused as refusal:
        if refusal.code != "not_found" or nearest(name, (r.name for r in hall.library.installed(game))):
            raise
        raise Refused("not_found", f"{refusal} {_where_else(hall, game, name)}") from None
    if spec.digest:
        await trio.to_thread.run_sync(hall.library.code, game, spec)
    return spec


async def open_table(session: "Session", croupier: Croupier) -> Room:
    hall, code = session.hall, croupier.state.code
    hall.doorman.may_create(session.address, hall.running_tables)
    with trio.CancelScope(shield=True):
        # A retry may have reached another server first.
        if await hall.store.claim(code) is not None:
            raise Refused("unavailable", UNAVAILABLE)
    hall.doorman.created(code, session.address)
    return session.concerns(hall.admit(croupier))


def _plainly(command: Callable[[Any], Command]) -> Any:
    async def handle(session: "Session", request: requests.AsHost) -> None:
        (await as_host(session, request)).step(command(request))

    return handle


def _seat_bot(room: Room, level: str | None) -> int:
    sitting = room.croupier.sitting
    seat = seating.next_seat(sitting)
    room.step(seating.Join("", b"", next(iter(sitting.game_class.bots)) if level is None else level))
    return seat


async def start(session: "Session", request: requests.Start) -> None:
    room = await as_host(session, request)
    state = room.croupier.state
    if request.fill and state.phase == "waiting":
        for _ in range(state.capacity - len(room.croupier.sitting.table.seats)):
            _seat_bot(room, None)
    room.step(hosting.Start())


async def add_bot(session: "Session", request: requests.AddBot) -> replies.Seated:
    return replies.Seated(_seat_bot(await as_host(session, request), request.level))


async def table_rules(session: "Session", request: requests.TableRules) -> replies.LoadedRules:
    room = await as_host(session, request)
    state = room.croupier.state
    installed = {rule.name: rule.version for rule in session.hall.library.installed(state.game)}
    rules = []
    for rule in hosting.hosts_rules(room.croupier.sitting):
        spec = rule.spec
        # A rule that ships with its game is upgraded with it.
        version = spec.version if spec.digest or spec.data else installed.get(spec.name, spec.version)
        rules.append(replies.LoadedRule(spec.name, spec.pack, version, spec.params, rule.fault))
    return replies.LoadedRules(rules, state.trouble)


async def load_rule(session: "Session", request: requests.LoadRule) -> replies.Loaded:
    room, hall = await as_host(session, request), session.hall
    game = room.croupier.state.game
    session.charge(2 if request.source is None else 50)
    if request.source is not None:
        spec = await _read_rule_file(room, request.rule, request.source)
    else:
        if not hall.library.is_own(game, request.rule):
            await hall.scanner.refresh()
        params = request.params
        if params is None:
            params = hosting.kept_params(room.croupier.sitting, request.rule)
        spec = await pinned(hall, game, request.rule, params)
    room = await as_host(session, request)  # it may have been put away, or handed over, meanwhile
    room.step(hosting.LoadRule(to_data(spec)))
    logger.info("table %s: rule %s %s is loaded", room.code, quote(spec.name), spec.version)
    return replies.Loaded(spec.version)


async def _read_rule_file(room: Room, name: str, source: str) -> RuleSpec:
    sitting = room.croupier.sitting
    if not _RULE_NAME.fullmatch(name):
        raise Refused("bad_request", "Name the rule with up to 64 letters, digits, spaces, dots and dashes.")
    if any(rule.name == name for rule in room.hall.library.installed(sitting.state.game)):
        raise Refused("bad_request", f"An installed rule is named {name!r}. Give the file another name.")
    spec = RuleSpec(name, version=hashed(source).hex()[:8])
    others = [rule.spec for rule in sitting.table.rules if rule.name != name]
    try:
        async with room.hall.doorman.creator(room.code).job_turns:
            return await room.hall.job_workers.run(
                worker.read_rule_file, sitting.state.game, spec, source, others, sitting.options
            )
    except Refused as refusal:
        raise Refused("bad_request", refusal.reason) from None
    except WorkerFailed as failure:
        logger.warning("table %s: a rule file could not be tried: %s", room.code, failure)
        raise Refused(
            "plugin_failed", "The rule could not be tried. The server's log has the details."
        ) from None


async def fired_rules(session: "Session", request: requests.FiredRules) -> replies.FiredMoves:
    croupier = (await as_host(session, request)).croupier
    sitting, language = croupier.sitting, session.language
    names = [player.name for player in sitting.state.players]
    return replies.FiredMoves(
        [
            replies.FiredMove(sentence(sitting.game_class, unpack(event, language), language, names), rules)
            for event, rules in croupier.fired
        ]
    )


async def seat_token(session: "Session", request: requests.SeatToken) -> replies.Issued:
    token = new_token()
    (await as_host(session, request)).step(seating.NewToken(request.seat, hashed(token)))
    return replies.Issued(token)


async def hand_over(session: "Session", request: requests.HandOver) -> None:
    room, token = await as_host(session, request), new_token()
    room.croupier.sitting.player(request.seat)
    heir = next((other for other, seat in room.sessions.items() if seat == request.seat), None)
    if heir is None:
        raise Refused("bad_request", "The table can only be handed to a person who is connected.")
    room.step(hosting.NewHost(hashed(token)))
    heir.host_token = hashed(token)
    room.send(heir, frames.notice(replies.Notice("host", room.code, _NOW_HOST, host_token=token)))


async def rematch(session: "Session", request: requests.Rematch) -> replies.NextTable:
    room, hall = await as_host(session, request), session.hall
    async with hall.alone_with(f"rematch {room.code}"):
        code = room.croupier.state.rematch
        while code is None:
            code = new_code(None, 0)
            async with hall.alone_with(code):
                if code in hall.rooms or await hall.store.listing(code):
                    code = None
                    continue
                again = same_table_again(room.croupier.sitting, hall.library, code, secrets.token_bytes(32))
                await (await open_table(session, again)).committed()
            (await as_host(session, request)).step(hosting.Rematch(code))
    return replies.NextTable(code)


async def host_actions(session: "Session", request: requests.HostActions) -> replies.HostOffers:
    offers = (await as_host(session, request)).croupier.host_offers()
    return replies.HostOffers([dict(offer) for offer in offers])


HANDLERS: dict[type, Any] = {
    requests.Start: start,
    requests.Close: _plainly(lambda request: hosting.Close()),
    requests.Pause: _plainly(lambda request: hosting.Pause(True)),
    requests.Resume: _plainly(lambda request: hosting.Pause(False)),
    requests.AddBot: add_bot,
    requests.TableRules: table_rules,
    requests.LoadRule: load_rule,
    requests.UnloadRule: _plainly(lambda request: hosting.UnloadRule(request.rule)),
    requests.FiredRules: fired_rules,
    requests.SetOptions: _plainly(lambda request: hosting.SetOptions(request.options)),
    requests.Remove: _plainly(lambda request: seating.Remove(request.seat)),
    requests.Mute: _plainly(lambda request: seating.Mute(request.seat, request.muted)),
    requests.SeatToken: seat_token,
    requests.HandOver: hand_over,
    requests.Rematch: rematch,
    requests.HostActions: host_actions,
    requests.HostAct: _plainly(lambda request: hosting.HostAct(request.action)),
}
