"""Two tables that differ only in what is hidden send everyone else the same messages."""

import re
from importlib.metadata import entry_points

import pytest

from tests.mao.tables import Table

EVERY_RULE = {e.name for e in entry_points(group="brelan.rules.mao") if e.value.startswith("brelan_mao.")}
# These change what is on the table from the start, which is their way of firing.
SEEN_AT_ONCE = {"joker", "witness", "leader-pays"}


def an_evening(table):
    table.play(0, "5C").play(1, "9D").say(1, "thank you").draw(2).play(1, "3C").after(12)
    table.say(0, "point of order").after(2).play(2, "?1").accuse(1, 2, "cheating").act(0, "vote", guilty=True)
    table.say(0, "end point of order").after(2).accuse(0, 1, "bad-card")
    table.leave(2)
    table.join()
    table.come_back(2)
    return table.after(40)


@pytest.mark.parametrize("referee", ["server", "players"])
def test_hidden_cards_change_nothing_for_the_others(referee):
    def table(hidden):
        hands = f"5C 2H 4H | 9D 3C 8S | {hidden}"
        stock = " ".join(rank + suit for rank in ("K", "Q", "J", "10", "A", "7") for suit in "SHDC")
        return an_evening(Table(hands, "2C", preset="classic", referee=referee, stock=stock, turn_seconds=15))

    one, other = table("6C 6D 6H"), table("3S 4S 5S")
    assert one.updates(2) != other.updates(2)
    for seat in (0, 1, 3, None):
        assert one.updates(seat) == other.updates(seat)


@pytest.mark.parametrize("referee", ["server", "players"])
def test_a_rule_that_has_not_fired_changes_nothing_for_anyone(referee):
    def sent(*rules):
        # Dull cards, no draw and no penalty; then a newcomer's hand shows that the shuffle was the same.
        hands = "10D 2H 4H 6D 6H 6S | JD 3C 8S 7H 7S 7D | QC 2S 3S 4S 5S 9S"
        table = Table(hands, "3D", *rules, referee=referee, stock="", turn_seconds=15)
        table.play(0, "10D").after(12).do(2, "yawn").play(1, "JD").after(12)
        table.join()
        return [table.updates(seat) for seat in (0, 1, 2, 3, None)]

    plain = sent()
    assert [name for name in sorted(EVERY_RULE - SEEN_AT_ONCE) if sent(name) != plain] == []


def test_an_open_duty_shows_in_no_message():
    owing, free = (Table("5S 2H | 6S 3C", "2S", *rules, turn_seconds=15) for rules in (["spades"], []))
    for table in (owing, free):
        table.play(0, "5S").after(9.9)
    assert [owing.updates(seat) for seat in (0, 1, None)] == [free.updates(seat) for seat in (0, 1, None)]


def test_no_player_is_sent_the_name_of_a_rule():
    table = an_evening(Table("5C 2H 4H | 9D 3C 8S | 6C 6D 6H", "2C", preset="classic"))
    table.load_rule("three-mutes")
    sent = str([table.updates(seat) for seat in (0, 1, 2, None)])
    # Some names are also the protocol's own words, such as the reasons that every table offers.
    common = {"turn", "mao", "point-of-order", "name-in-vain", "swearing", "lying", "thanks"}
    assert [name for name in EVERY_RULE - common if re.search(rf"\b{name}\b", sent)] == []
    assert "classic" not in sent
