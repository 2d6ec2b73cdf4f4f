"""Past games: a player's own, or everyone's for the server's admin."""

from collections.abc import Sequence

import attrs

from brelan._errors import Refused
from brelan._plugins.library import Library
from brelan._protocol.replies import ResultList
from brelan._protocol.requests import Results
from brelan._server.clients.client import Client, Handlers
from brelan._server.clients.finder import NEEDS_KEY, NOT_ADMIN
from brelan._server.tokens import fits
from brelan._store.results import LAST_NUMBER, readable_results
from brelan._store.store import Store
from brelan._table.result import GameResult
from brelan._text import Text

_PAGE = 50
_BAD_PAGE = Text(
    "`before` must be the `next` of the page before.", "`before` doit être le `next` de la page précédente."
)


class ResultRequests:
    def __init__(self, library: Library, store: Store, admin_hashes: Sequence[bytes]) -> None:
        self._library = library
        self._store = store
        self._admin_hashes = admin_hashes

    def handlers(self) -> Handlers:
        return {Results: self.results}

    async def results(self, client: Client, request: Results) -> ResultList:
        before = LAST_NUMBER if request.before is None else request.before
        if not 0 < before <= LAST_NUMBER:
            raise Refused("bad_request", _BAD_PAGE)
        if fits(request.host_token, *self._admin_hashes):
            return await results_page(self._store, before)
        if request.host_token is not None:
            raise client.address.guessed_wrong(Refused("unauthorized", NOT_ADMIN))
        if not client.id:
            raise Refused("bad_request", NEEDS_KEY)
        client.charge(5)
        page = await results_page(self._store, before, client.id)
        return ResultList([self._for_a_player(result) for result in page.results], page.next)

    def _for_a_player(self, result: GameResult) -> GameResult:
        game = self._library.games().get(result.game)
        return result if game and not game.secret_rules else attrs.evolve(result, preset=None, rules=None)


async def results_page(store: Store, before: int, member: str | None = None) -> ResultList:
    rows = await store.results_before(before, _PAGE, member)
    return ResultList(readable_results(rows), rows[-1][0] if len(rows) == _PAGE else None)
