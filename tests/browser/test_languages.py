"""The page in an installed language."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.support.spanish import lay_spanish, spanish_words, words_in
from tests.tarot.tables import dealt, run_of

# All that was ever on the page, for the eye or for a screen reader, however briefly.
NOTE_ALL_WORDS = """
window.shown = new Set();
const SPOKEN = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt"];
function note(node) {
    if (node.nodeType === Node.TEXT_NODE) {
        if (!node.parentElement?.closest("script, noscript, option[lang]")) shown.add(node.data);
        return;
    }
    for (const name of SPOKEN) shown.add(node.getAttribute?.(name) ?? "");
    node.childNodes.forEach(note);
}
new MutationObserver((changes) => changes.forEach((change) => {
    (change.type === "childList" ? change.addedNodes : [change.target]).forEach(note);
})).observe(document, { childList: true, subtree: true, characterData: true, attributeFilter: SPOKEN });
"""


@pytest.fixture
def spanish(serve, tmp_path):
    return serve(site=lay_spanish(tmp_path / "site"))


def not_spanish(person, but):
    """The lines that have a word which is in no Spanish sentence of the page, the core or Tarot."""
    known = spanish_words("core", "page", "tarot") | words_in(but)
    return sorted(line for line in person.page.evaluate("[...shown]") if words_in(line) - known)


@pytest.mark.long
def test_a_deal_of_tarot_in_three_languages(person, tcp, spanish):
    tess = tcp(at=spanish)
    discard = ["2S", "3S", "4S", "2H", "3H", "4H"]
    deal = dealt("5S", f"{run_of('9T', '21T')} 6S 7H 2S 3S 4S -T -X", "7S", chien="2H 3H 4H KH 1D 2D")
    options = {"deals": 1, "pause_seconds": 0, "deal": deal}
    made = tess.ok("create", game="tarot", seats=3, preset="fft", options=options)
    ann = person("Ann", at=spanish)
    eva = person("Eva", PHONE, at=spanish, locale="es-MX")
    luc = person("Luc", at=spanish, locale="fr-FR")
    for each in (ann, eva):
        each.context.add_init_script(NOTE_ALL_WORDS)
    ann.sit(made["table"])
    eva.host(made)
    luc.sit(made["table"])
    tess.ok("watch", table=made["table"])
    eva.press("Empezar la partida")

    ann.press("Pass")
    eva.press("Guarda ×2 con el perro")
    luc.press("Passe")
    expect(eva.page.locator(".held")).to_have_count(30)
    eva.pick("KH")
    for card in discard:
        eva.pick(card)
    eva.press("Descarte")
    eva.press("No")
    ann.play("5S")
    expect(eva.held("6S")).to_have_attribute("aria-disabled", "false")
    eva.pick("7H")
    eva.glimpses("Debes servir al palo: juega picas.")
    eva.press("Puñado…")
    eva.press("Puñado")
    tess.next("declared", seat=1)
    eva.play("6S")
    luc.play("7S")
    tess.next("played", seat=2)
    eva.press("Última baza")
    expect(eva.page.locator("dialog .winning")).to_have_attribute("aria-label", "7 de picas")
    eva.press("Cerrar")
    assert eva.sticks_out() == []
    for tab in eva.page.get_by_role("navigation").get_by_role("button").all():
        eva.touch(tab)
        eva.page.locator("aside details").evaluate_all("all => all.forEach(one => one.open = true)")
    eva.press("Volver a la mesa")

    while tess.sync()["phase"] == "play":
        (seat,) = tess.view["turn"]
        (ann, eva, luc)[seat].play_any(holding=tess.view["counts"][seat])
        tess.next("played", seat=seat)
    (scored,) = tess.seen("scored")
    ann.sees(f"Eva: {scored['points']:g} points, {scored['target']} needed", ".ending")
    points = f"{scored['points']:g}".replace(".", ",")
    luc.sees(f"Eva : {points} points, pour {scored['target']}", ".ending")
    eva.sees(f"Eva: {points} puntos; hacían falta {scored['target']}", ".ending")

    names = f"Brelan ES Ann Eva Luc {made['table']}"
    assert not_spanish(eva, but=names) == []
    seen = " ".join(eva.page.evaluate("[...shown]"))
    for words in ("un jugador, el tomador", "Eva gana la baza.", "Muestra muchos triunfos", "Silenciar"):
        assert words in seen
    assert {"Your hand", "5 of spades", "Eva wins the trick."} <= set(not_spanish(ann, but=names))


@pytest.mark.long
def test_the_menu_offers_an_installed_language_and_only_its_reader_fetches_it(person, spanish):
    ana = person("Ana", at=spanish)
    fetched = []
    ana.page.on("request", lambda request: fetched.append(request.url))
    ana.page.goto("/")
    ana.sees("French Tarot")
    assert not [url for url in fetched if "/languages/" in url]
    expect(ana.page.locator(".language option")).to_have_text(["English", "Français", "Español"])
    ana.page.get_by_label("Language").select_option("es")
    ana.sees("Tarot francés")
    ana.page.reload()
    ana.sees("Toma asiento.")
    expect(ana.page.locator("html")).to_have_attribute("lang", "es")

    ana.page.route("**/languages/es.json", lambda route: route.fulfill(body="{"))
    ana.page.reload()
    ana.sees("French Tarot")
