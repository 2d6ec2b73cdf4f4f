"""Who may come in: by the admin's token, the server's password, or a server plugin's word."""

import unicodedata
from collections.abc import Sequence

from brelan._errors import Refused
from brelan._server.clients.client import Client
from brelan._server.plugins.answers import PluginAnswers, PluginFailed
from brelan._server.tokens import fits, hashed
from brelan._server_plugins.values import Visitor
from brelan._text import Text

_PASSWORD = Text("This server needs its password.", "Ce serveur demande son mot de passe.")
_WRONG_PASSWORD = Text("That is not the password.", "Ce n’est pas le mot de passe.")
_KEPT_OUT = Text("This server is for its members.", "Ce serveur est réservé à ses membres.")
_CANNOT_TELL = Text(
    "The server cannot tell who may come in just now. Try again in a moment.",
    "Le serveur ne peut pas vérifier les entrées pour l’instant. Réessayez dans un moment.",
)


class Passwords:
    def __init__(self, password: str | None, admin_hashes: Sequence[bytes], plugins: PluginAnswers) -> None:
        self._hashes = [] if password is None else [hashed(_as_meant(password))]
        self._admin_hashes = admin_hashes
        self._plugins = plugins

    async def check(self, client: Client, name: str, password: str | None) -> None:
        """Raises `Refused` unless the client may come in."""
        if not (self._hashes or self._plugins.guard_the_door) or fits(password, *self._admin_hashes):
            return
        address = client.address
        if password is not None:
            address.may_guess()
            password = _as_meant(password)
        has_password = fits(password, *self._hashes)
        try:
            answer = await self._plugins.authenticate(
                Visitor(name, client.id or None, password, address.name), address
            )
        except PluginFailed:
            if has_password:
                return
            raise Refused("unavailable", _CANNOT_TELL) from None
        if answer is True or (answer is None and (has_password or not self._hashes)):
            if password is not None:
                address.may_guess()  # guesses that were sent together have been counted by now
            return
        if answer is None:
            answer = _PASSWORD if password is None else _WRONG_PASSWORD
        refusal = Refused("unauthorized", answer or _KEPT_OUT)
        raise refusal if password is None else address.guessed_wrong(refusal)


def _as_meant(password: str) -> str:
    """Keyboards and editors differ on how an accent or a space is encoded, and nobody can see it."""
    return unicodedata.normalize("NFKC", password)
