"""A `Text` in an installed language."""

import copy
import pickle
import subprocess
import sys

import msgpack
import pytest

from brelan import Text
from brelan._catalogues import best_language
from brelan._packing import TEXT_MARK, pack, unpack
from brelan._text import listed
from tests.support.spanish import lay_language, po

PLAYS = Text("{name} plays {card}.", "{name} joue {card}.")
KING = Text("the king", "le roi")
SPANISH = {
    PLAYS.en: "{card}, de {name}.",
    ("le roi", "the king"): "el rey",
    "{others} and {last}": "{others} y {last}",
}


def stored(text):
    return unpack(pack(text))


@pytest.mark.parametrize(
    "kept", [lambda text: text, stored, copy.deepcopy, lambda text: pickle.loads(pickle.dumps(text))]
)
def test_fields_and_lists_are_filled_in_later(install, kept):
    text = kept(PLAYS.format(name=listed(["Ana", "Ben", "Cleo"]), card=KING))
    install(SPANISH)
    assert text["es"] == unpack(pack(text), "es") == "el rey, de Ana, Ben y Cleo."
    assert text == Text("Ana, Ben and Cleo plays the king.", "Ana, Ben et Cleo joue le roi.")


def test_a_template_may_be_filled_twice_and_a_number_keeps_its_format(install):
    install({"{{name}} gets {points:+}.": "{points:+} para {{name}}."})
    assert (
        stored(Text("{{name}} gets {points:+}.").format(points=3).format(name="Ana"))["es"] == "+3 para Ana."
    )


def test_rewording_changes_only_english_and_french(install):
    install(SPANISH)
    text = stored(Text(", ").join([KING.reworded("The King", "Le Roi"), "Ana"]))
    assert [text[language] for language in ("en", "fr", "es")] == [
        "The King, Ana",
        "Le Roi, Ana",
        "el rey, Ana",
    ]


def test_the_french_tells_two_meanings_apart(install):
    install({("Donne", "Deal"): "Mano", ("Distribuer", "Deal"): "Repartir"})
    assert [Text("Deal", fr)["es"] for fr in ("Donne", "Distribuer", "Main")] == ["Mano", "Repartir", "Mano"]


def test_what_a_player_typed_stays_as_it_is(install):
    install(SPANISH)
    for typed in ("the king", "{card}", "{name.__class__}", "{"):
        assert stored(PLAYS.format(name=typed, card=KING))["es"] == f"el rey, de {typed}."
        assert Text(typed)["es"] == Text(typed, typed)["es"] == listed([typed])["es"] == typed


def test_a_field_that_is_not_shown_is_not_stored():
    assert b"QS" not in pack(PLAYS.format(name="Ana", card="a card", secret="QS"))


def test_a_text_of_release_1_is_read(install):
    install(SPANISH)
    for text, spanish in ((KING, "el rey"), (PLAYS.format(name="Ana", card=KING), "Ana plays the king.")):
        old = msgpack.packb(msgpack.ExtType(1, TEXT_MARK + msgpack.packb([text.en, text.fr])))
        assert (unpack(old), unpack(old, "es")) == (text, spanish)


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ("{nombre} juega {card}.", "has {nombre}, which the English has not, and lacks {name}"),
        ("Juega {card}.", "lacks {name}"),
        ("{name} {card} {name.__class__}", "has {name.__class__}"),
        ("{name} {card} {name[0]}", "has {name[0]}"),
        ("{name} {card} {name:>99999999}", "has {name:>99999999}"),
        ("{name} juega {card", "has {"),
        ("{name} {{card}}", "has {{card}}"),
    ],
)
def test_a_wrong_blank_falls_back_to_english_and_is_logged(install, caplog, wrong, why):
    install({PLAYS.en: wrong, "Hello": "Hola"})
    assert PLAYS.format(name="Ana", card=KING)["es"] == "Ana plays the king."
    assert Text("Hello", "Bonjour")["es"] == "Hola"
    assert f"core.po, line 1: the translation of '{PLAYS.en}' {why}" in caplog.text


def test_what_is_missing_empty_or_fuzzy_is_english(site):
    lay_language(site, {"core": po({"Yes": ""}) + "\n#, fuzzy\n" + po({"Hello": "Hola"})})
    assert [Text(en, "?")["es"] for en in ("Yes", "Hello", "Other")] == ["Yes", "Hello", "Other"]
    assert KING["de"] == "the king"


def test_an_english_blank_that_reads_an_attribute_still_works(install):
    install({"{n.real} cards": "{n.real} cartas"})
    assert Text("{n.real} cards").format(n=2j + 3)["es"] == "3.0 cards"


@pytest.mark.parametrize(
    ("broken", "why"),
    [
        (b'msgid "No"\nmsgstr "Nop', "broken.po, line 2: write"),
        ('msgid "No"\nmsgstr “Nop”'.encode(), "broken.po, line 2: write"),
        ('msgid "No"\nmsgstr "ñ"'.encode("cp1252"), "broken.po is not UTF-8"),
        (b'"stray"\n', "broken.po is not a gettext catalogue"),
    ],
)
def test_a_broken_file_costs_only_its_own_sentences(install, caplog, broken, why):
    (install(SPANISH) / "brelan_spanish/broken.po").write_bytes(broken)
    assert (KING["es"], Text("No", "Non")["es"]) == ("el rey", "No")
    assert why in caplog.text


def test_a_file_from_notepad_is_read(install):
    text = "\ufeff" + po({"Hello": "¡Hola!"}).replace("\n", "\r\n")
    (install({}) / "brelan_spanish/core.po").write_bytes(text.encode())
    assert Text("Hello", "Bonjour")["es"] == "¡Hola!"


def test_a_game_may_add_its_own_catalogue_to_a_language(install):
    lay_language(install(SPANISH), {"snap": po({"Snap!": "¡Burro!"})}, name="snap_in_spanish")
    assert (KING["es"], Text("Snap!")["es"]) == ("el rey", "¡Burro!")


def test_the_best_language_is_the_first_that_is_here(install):
    lay_language(install({}), {"core": ""}, "pt-BR", "brazilian")
    asked = (["de", " es-MX", "fr"], ["PT-br"], ["fry", "fr-CA"], ["", "de"])
    assert [best_language(wanted) for wanted in asked] == ["es", "pt-BR", "fr", "en"]


@pytest.mark.slow
def test_a_server_does_not_import_babel_for_english_and_french():
    program = "import sys, brelan._server.serve, brelan_mao, brelan_tarot; print('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
