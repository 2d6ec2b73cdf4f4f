"""docs/examples/brelan-spanish is complete, and reaches a player."""

import re
import subprocess
from random import Random

import pytest

from brelan._po import read_catalogue
from brelan._translating.pack import context_of
from brelan._translating.parts import chosen_parts
from brelan._translating.sentences import sentences_in
from brelan.testing import PracticeTable
from brelan_clients import fill
from brelan_mao._builder.wording import sentence
from brelan_tarot._words import bouts_in_words
from tests.clients.window import PLAY, environment
from tests.mao.builder.built import HOUSE_RULES, PLAYED_RULES, built
from tests.support.spanish import CATALOGUES, lay_spanish, spanish_words, words_in
from tests.support.web import get
from tests.support.wire import Raw

PARTS = ["core", "page", "terminal", "tarot", "mao"]
HOW = (
    "Run `brelan translate es --into docs/examples/brelan-spanish`, then fill in each `msgstr` that is empty "
    "or marked as fuzzy."
)


@pytest.mark.parametrize("part", PARTS)
def test_every_sentence_has_its_spanish(part):
    found = sentences_in(chosen_parts([part])[part])
    assert found.unreadable == [], "Write these with {blanks}: docs/languages.md says how."
    reading = read_catalogue(CATALOGUES / f"{part}.po")
    assert reading.faults == []
    translated = {(each.english, each.french or None) for each in reading.translations}
    wanted = {(each.english, context_of(each)) for each in found.sentences}
    assert len(wanted) > 100
    assert wanted == translated, HOW


def test_plurals(spanish):
    assert [bouts_in_words(count)["es"] for count in range(3)] == ["0 cabos", "1 cabo", "2 cabos"]
    rule = {
        "when": "play",
        "if": [{"rank": "queen"}, {"hand": 0, "or": "more"}],
        "then": [{"take": 1}, {"skip": 2}],
    }
    assert sentence(rule)["es"] == (
        "Cuando un jugador juega una carta y la carta es una dama y el jugador se queda con al menos 0 "
        "cartas, el jugador toma 1 carta y el turno salta 2 jugadores."
    )


def test_a_built_rule_is_told_in_spanish_but_for_its_quoted_phrases(spanish):
    known = spanish_words("core", "mao") - {"the", "is", "of", "card", "player"}  # these are in phrases
    for name, rule in (HOUSE_RULES | PLAYED_RULES).items():
        told = sentence(rule.data)["es"]
        its_authors = words_in(" ".join(re.findall(r"'improvise': '([^']*)'", str(rule.data))))
        assert words_in(re.sub("«[^»]*»", "", told)) <= known | its_authors, (name, told)


def test_a_rule_quotes_its_phrases_as_they_are_said(spanish):
    outcomes = [{"say": "Lucky {die}"}, {"rename": "spades", "into": "hearts"}]
    told = sentence({"when": "play", "then": outcomes})["es"]
    assert re.findall("«([^»]*)»", told) == ["Lucky [la tirada de un dado]", "hearts", "spades"]


@pytest.mark.parametrize(
    ("language", "phrase"), [("both", "Thank you"), ("en", "Thank you"), ("fr", "Merci")]
)
def test_a_phrase_of_mao_stays_in_the_tables_language(install, language, phrase):
    install({"Failure to say {phrase}!": "¡No ha dicho {phrase}!", ("Merci", "Thank you"): "Gracias"})
    table = PracticeTable("mao", 2, preset="bare", options={"language": language})
    table.load_rule(built("", '{ say = "Thank you", fr = "Merci" }', when="draw"))
    table.act(0, "draw")
    table.wait(30)
    assert f"¡No ha dicho {phrase}!" in [event["call"] for event in table.events(0, "penalty", "es")]


def test_a_deal_of_tarot_is_read_in_spanish_after_a_crash_even_if_the_pack_came_later(serve):
    server = serve()
    ana = Raw(server)
    assert (
        "one of 'en', 'fr', not 'es'"
        in Raw(server, hello=False).ask("hello", protocol=1, name="Eva", language="es")["message"]
    )
    assert (b"data-languages" in get(server, "/").body, get(server, "/languages/es.json").status) == (
        False,
        404,
    )
    made = ana.ok("create", game="tarot", seats=3, options={"deals": 2, "bot_seconds": 0, "pause_seconds": 0})
    token = ana.ok("join", table=made["table"])["token"]
    for _ in range(2):
        ana.ok("add_bot", level="easy", **made)
    ana.ok("start", **made)
    while not ana.seen("scored"):
        if offers := ana.sync().get("actions"):
            ana.ok("act", action=fill(offers[0], Random(1)))
        else:
            ana.read()
    server.kill()
    lay_spanish(server.site)
    server.start()

    eva = Raw(server, "Eva", language="es", text=True)
    eva.ok("join", table=made["table"], token=token, since=0)
    eva.sync()
    assert not eva.seen("rewound")
    assert "Cada defensor" in eva.seen("scored")[0]["text"]
    names = words_in(" ".join(player["name"] for player in eva.view["players"]))
    assert words_in(" ".join(event["text"] for event in eva.events)) - spanish_words("core", "tarot") <= names
    assert eva.ask("replay", table=made["table"], token=token)["message"].startswith(
        f"La mesa {made['table']}"
    )
    assert b'data-languages="es"' in get(server, "/").body
    assert [get(server, f"/languages/{name}").status for name in ("es.json", "es", "en.json")] == [
        200,
        404,
        404,
    ]
    assert "WARNING" not in server.log


@pytest.mark.long
def test_the_terminal_follows_its_locale_even_to_a_server_without_the_pack(server, serve, tmp_path):
    site = lay_spanish(tmp_path / "site")
    for at, tarot in ((serve(site=site), "Tarot francés"), (server, "French Tarot")):
        settings = environment(LC_ALL="es_MX.UTF-8", PYTHONPATH=str(site))
        done = subprocess.run(
            [*PLAY, "--server", at.url], env=settings, input="", capture_output=True, text=True
        )
        assert "Juegos:" in done.stdout, done.stderr
        assert tarot in done.stdout
