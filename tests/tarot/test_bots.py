"""The bots play legally, from what their seat knows, and make the plays that a person would expect."""

from random import Random

import pytest

from brelan import Sight
from brelan_tarot import PACK, Tarot
from brelan_tarot._bots import strong
from brelan_tarot._bots.bits import ALL, cards_in, mask
from brelan_tarot._bots.guessing import Guesser
from brelan_tarot._bots.knowledge import catch_up
from brelan_tarot._bots.playout import haul, play_out
from tests.tarot.tables import any_move, dealt, play, run_of, sit, sweeping_hand, take, turn

LEVELS = ["easy", "strong"]


def sight(table, seat, seed=0, **more):
    rules = [rule.spec for rule in table.game.table.rules]
    return Sight(seat, table.events(seat), table.view(seat), seed, 0, rules, **more)


def move(table, level, **more):
    return Tarot.bots[level].think(None, sight(table, turn(table), **more)).action


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize(("preset", "rules"), [("casual", []), ("fft", ["misere", "pousse", "petit-chelem"])])
def test_bots_play_whole_games_without_a_refusal(players, preset, rules, monkeypatch):
    monkeypatch.setattr(strong, "_GUESSES", (2,))
    monkeypatch.setattr(strong, "_BID_GUESSES", 10)
    bots = (["strong", "easy"] * 3)[:players]
    table = sit(bots=bots, preset=preset, rules=rules, options={"deals": 5})
    table.run(until=lambda: len(table.game.deal.tricks) == 5)
    table.restart()
    assert table.run()
    assert len(table.view()["sheet"]) == 5


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [3, 4, 5])
def test_changing_the_cards_that_a_bot_cannot_see_never_changes_its_move(level, players):
    """The others' unplayed cards change hands within each suit, so that the same moves stay legal."""
    deal, random, moves = dealt(*[""] * players, seed=players), Random(players), []
    table = sit(deal, preset="fft")
    while len(table.game.deal.tricks) < 4:
        seat, action = any_move(table, random)
        if action["type"] == "bid":
            action["contract"] = "garde" if seat == 1 else "pass"
        moves.append((seat, action))
        table.act(seat, action)
    for stop in sorted({0, 1, players, players + 1, players + 2, len(moves) - 5, len(moves) - 2}):
        real = replayed(deal, moves[:stop])
        bot, state = turn(real), real.game.deal
        fixed = {*state.hands[bot], *state.turned, *(state.aside if state.turned else ()), state.called}
        fixed |= {action.get("card") for _, action in moves[:stop]}
        swap = {}
        for suit in "SHDC":
            hidden = [card for card in PACK if card[-1] == suit and card not in fixed]
            swap |= zip(hidden, random.sample(hidden, len(hidden)), strict=True)
        *hands, chien = (
            [swap.get(card, card) for card in cards] for cards in (*deal["hands"], deal["chien"])
        )
        other = replayed({"hands": hands, "chien": chien}, moves[:stop])
        assert other.game.deal.hands != state.hands
        assert move(other, level) == move(real, level)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_does_not_know_the_teams_before_the_called_king_falls(level):
    deal, moves = dealt("", "5S", "KH", "2H", "", first=1), []
    for swap in ({}, {"KH": "2H", "2H": "KH"}):
        hands = [[swap.get(card, card) for card in hand] for hand in deal["hands"]]
        table = take(sit(deal | {"hands": hands}, rules=["secret-partner"]), 0)
        table.act(0, "call", card="KH")
        assert catch_up(None, sight(table, 1)).partner is None
        moves.append(move(table, level))
    assert moves[0] == moves[1]


def replayed(deal, moves):
    table = sit(deal, preset="fft")
    for seat, action in moves:
        table.act(seat, action)
    return table


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("contract", ["garde", "garde_contre"])
@pytest.mark.parametrize("rules", [["misere", "poignee"], ["secret-partner", "call-before-chien"]])
def test_every_guess_agrees_with_what_the_seat_has_seen(players, contract, rules):
    for seed in range(3):
        table, random = take(sit(players=players, rules=rules, seed=seed), seed, contract), Random(seed)
        memories, read = [None] * players, [0] * players
        while not table.finished:
            seat, deal = turn(table), table.game.deal
            updates = table.updates(seat, start=read[seat])
            read[seat] += len(updates)
            events = [event for update in updates for event in update["events"]]
            known = memories[seat] = catch_up(memories[seat], Sight(seat, events, table.view(seat), 0, 0))
            *hands, aside = Guesser(known, random).guess()
            assert sum(hands) + aside + known.gone == ALL
            assert hands[seat] == mask(deal.hands[seat])
            assert [hand.bit_count() for hand in hands] == list(map(len, deal.hands))
            for other in range(players):
                for hand in (mask(deal.hands[other]), hands[other]):
                    assert (hand & known.lacks[other], known.holds[other] & ~hand) == (0, 0)
            table.act(*any_move(table, random))


def test_voids_unbeaten_trumps_the_chien_and_a_poignee_shape_the_guesses():
    deal = dealt("5H", run_of("10T", "18T") + " EX -H -T", "3T 4T -H -T", "2H", chien="KS 2S 3S 4S 5S 6S")
    table = take(sit(deal, rules=["poignee"]), 0, "garde")
    table.act(
        0, "discard", cards=[*run_of("2S", "6S").split(), table.view(0)["actions"][0]["cards"]["of"][-1]]
    )
    play(table, "5H").act(1, "poignee", cards=[*run_of("10T", "18T").split(), "EX"])
    guesser = Guesser(catch_up(None, sight(play(table, "10T 3T"), 3)), Random(0))
    for _ in range(50):
        taker, second, third, _, aside = (
            {PACK[card] for card in cards_in(cards)} for cards in guesser.guess()
        )
        assert {card for card in second if card[-1] in "HTX"} == {*run_of("11T", "18T").split(), "EX"}
        assert third.isdisjoint(run_of("1H", "KH").split() + run_of("11T", "21T").split())
        assert "KS" in taker
        assert taker | aside >= set(deal["chien"])
        assert not [card for card in aside if card[0] == "K" or card[-1] in "TX"]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_playout_uses_every_card_once(players):
    for seed in range(100):
        deal = dealt(*[""] * players, seed=seed)
        hands = [mask(hand) for hand in deal["hands"]]
        attack = tuple(seat == 0 for seat in range(players))
        emptied = hands.copy()
        ours, _ = play_out(emptied, [ALL] * players, attack, seed % players, [])
        everything, _ = play_out(hands.copy(), [ALL] * players, (True,) * players, seed % players, [])
        assert emptied == [0] * players
        assert ours <= everything == haul(sum(hands))


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_bids_a_fine_hand_and_passes_a_poor_one_and_a_stand_in_always_passes(level):
    table = sit(sweeping_hand("KS", "KH", "1T", "EX"))
    assert move(table, level)["contract"] in ("garde_sans", "garde_contre")
    assert move(table, level, stand_in=True)["contract"] == "pass"
    assert move(sit(dealt(run_of("1S", "10S") + " -T -X", "", "", "")), level)["contract"] == "pass"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_calls_the_king_that_it_lacks(level):
    assert move(take(sit(dealt("KS KH KD", "KC", "", "", "")), 0), level)["card"] == "KC"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_gives_the_petit_to_a_friend_and_keeps_it_from_the_taker(level):
    for taker, card in [(1, "1T"), (0, "5T")]:
        table = take(sit(dealt("21T", "2T", "3T", "1T 5T -T -X")), taker)
        assert move(play(table, "21T 2T 3T"), level)["card"] == card


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_does_not_keep_the_excuse_for_the_last_trick(level):
    table = take(sit(dealt(run_of("4T", "21T"), "EX", "", ""), rules=["excuse-last-trick"]), 0)
    while len(table.game.deal.hands[1]) > 2 or turn(table) != 1:
        play(table, table.game.deal.legal[0])
    assert move(table, level)["card"] == "EX"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_shows_its_poignee_and_declares_its_misere(level):
    table = take(sit(dealt(run_of("6T", "21T") + " KS KH", "-T -X", "", ""), rules=["poignee", "misere"]), 0)
    assert len(move(table, level)["cards"]) == 15
    assert move(play(table, "21T"), level) == {"type": "misere"}
