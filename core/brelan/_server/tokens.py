"""Tokens, players' keys and table codes. A token or a key is only ever stored as its hash."""

import hashlib
import hmac
import secrets
from collections.abc import Sequence

from brelan._errors import Refused
from brelan._text import Text

# No vowels, so that no code is a word, and nothing that reads like a digit.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 6
_SHORTEST_KEY = 16
_LONGEST_KEY = 256


def _material(key: str | None, purpose: str) -> bytes:
    """Random bytes, or the same bytes for the same key: that is all it takes to make a retry safe."""
    if key is None:
        return secrets.token_bytes(32)
    if len(key) < _SHORTEST_KEY:
        raise Refused(
            "bad_request",
            Text(
                "`key` must be a random string of {least} characters or more.",
                "`key` doit être une chaîne aléatoire de {least} caractères ou plus.",
            ).format(least=_SHORTEST_KEY),
        )
    return hmac.digest(key.encode(), purpose.encode(), "sha256")


def new_token(key: str | None = None, purpose: str = "") -> str:
    return _material(key, purpose)[:16].hex()


def host_token_for(secret: str, seat_hash: bytes) -> str:
    """It follows from what opened a seat, so a host whose notice was lost can be told it again."""
    return hmac.digest(secret.encode(), b"host " + seat_hash, "sha256")[:16].hex()


def player_id(key: str) -> str:
    """What is stored and shown of a player's key."""
    if not _SHORTEST_KEY <= len(key) <= _LONGEST_KEY:
        raise Refused(
            "bad_request",
            Text(
                "`player_key` must be a random string of {least} to {most} characters.",
                "`player_key` doit être une chaîne aléatoire de {least} à {most} caractères.",
            ).format(least=_SHORTEST_KEY, most=_LONGEST_KEY),
        )
    return hashed(f"player {key}")[:16].hex()


def new_code(key: str | None, attempt: int) -> str:
    number = int.from_bytes(_material(key, f"code {attempt}"))
    return "".join(
        _LETTERS[number // len(_LETTERS) ** place % len(_LETTERS)] for place in range(_CODE_LENGTH)
    )


def read_code(typed: str) -> str | None:
    code = typed.strip().upper()
    return code if len(code) == _CODE_LENGTH and set(code) <= set(_LETTERS) else None


def hashed(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def fits(token: str | None, *hashes: bytes) -> bool:
    return token is not None and place_among(hashed(token), hashes) is not None


def place_among(digest: bytes, hashes: Sequence[bytes]) -> int | None:
    places = [place for place, other in enumerate(hashes) if hmac.compare_digest(digest, other)]
    return places[0] if places else None
