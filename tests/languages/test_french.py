"""Refusals of the core reach a French reader in French."""

import pytest

from tests.support.wire import Raw


@pytest.mark.parametrize(
    ("fields", "french"),
    [
        ({"game": "tarto"}, "Il n’y a pas de jeu 'tarto'. Vouliez-vous dire 'tarot' ?"),
        ({"seats": 9}, "`seats` doit aller de 3 à 5 pour tarot, et non 9."),
        ({"seats": "four"}, "`seats` doit être un entier, et non 'four'."),
        ({"options": {"turn_seconds": -1}}, "`turn_seconds` doit valoir au moins 0, et non -1."),
        ({"rules": ["knar"]}, "C’est une règle de mao, et cette table joue à tarot."),
    ],
)
def test_a_table_is_refused_in_french(server, fields, french):
    assert french in Raw(server, language="fr").ask("create", **{"game": "tarot"} | fields)["message"]
