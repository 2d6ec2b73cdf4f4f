"""Why a rule, or a part of it, could never do anything, in the words of its sentence.

    conditions that cannot hold together       red and black, of one card
    a condition that its occasion rules out    an empty hand after a draw; a card below the one turned up
    a memory that the rule never fills         `marked` with no `mark`; a counter of 3 that is only set to 5
    an outcome that always lacks something     a phrase for a player who is out; `receive` from an empty hand
    a rule that only counts or remembers       `earn`, with no case that looks at tokens

It does not reason about runs, the totals of a hand, what is playable, whom a case leaves out, or time.
"""

from collections.abc import Sequence

from brelan import Text
from brelan_mao._builder.cases import Case, Outcome
from brelan_mao._builder.form import Data
from brelan_mao._builder.outcomes import TAGS
from brelan_mao._builder.supposing import trials
from brelan_mao._builder.supposing.moments import Setting
from brelan_mao._builder.supposing.search import Effort, Facts, Goal, OutOfEffort, search
from brelan_mao._builder.word import AND, WHENS, WHOS, listed, quoted

_EFFORT = 40_000
"""For a whole rule. It is enough to try every pair of cards several times over."""
_UNSEEN = {"mark", "note", "earn", "pay", "set", "add", "remember", "timer"}
_NEED_A_PLAYER_IN_PLAY = {*TAGS["phrase"], "take", "trade", "hide", "show", "get_turn"}
_NEVER = Text("This rule could never be set off. {why}", "Cette règle ne jouerait jamais. {why}")
_NEVER_THIS_CASE = Text(
    "Case {n} of this rule could never be set off. {why}",
    "Le cas {n} de cette règle ne jouerait jamais. {why}",
)
_TOGETHER = Text("These cannot be true together: {all}.", "Ceci ne peut être vrai à la fois : {all}.")
_OTHER_CARD = Text(
    "{why} If one is about the card below, say so under “Which card”.",
    "{why} Si l’une vise la carte du dessous, précisez-le sous « Quelle carte ».",
)
_ALONE = Text("{it} is never true when {when}.", "{it} n’est jamais vrai quand {when}.")
_NOT_REMEMBERED = Text(
    "Nothing that it does ever makes {it} true: a rule has only its own counter, marks, notes, tokens and "
    "answers.",
    "Rien de ce qu’elle fait ne rend {it} vrai : une règle n’a que son compteur, ses marques, ses notes, "
    "ses jetons et ses réponses.",
)
_NOT_BROUGHT_ABOUT = Text(
    "It waits until {when}, and nothing that it does brings that about.",
    "Elle attend ceci : {when}. Or rien de ce qu’elle fait n’y mène.",
)
_NOBODY = Text(
    "{it} would happen to nobody: there would never be anyone who is “{who}”.",
    "{it} n’arriverait à personne : il n’y aurait jamais de « {who} ».",
)
_NO_EFFECT = Text(
    "{it} could never happen: the card, the number or the answer that it needs would always be missing.",
    "{it} n’aurait jamais lieu : il lui manquerait toujours une carte, un nombre ou une réponse.",
)
_OUT = Text(
    "A player who has gone out owes nothing and holds no cards, so {it} could never happen. "
    "Use “left with 0 cards” when a card is played, or choose someone else.",
    "Un joueur sorti ne doit rien et n’a pas de cartes : {it} n’aurait jamais lieu. "
    "Prenez « reste avec 0 carte » quand une carte est jouée, ou choisissez quelqu’un d’autre.",
)
_INVISIBLE = Text(
    "This rule only counts or remembers, and nobody would ever see it. Add a case that makes use of that.",
    "Cette règle ne fait que compter ou retenir, et nul ne la verrait. Ajoutez un cas qui s’en serve.",
)


def why_futile(data: Data) -> Text | None:
    """None if each case may fire and each outcome may happen, or if that is too hard to rule out."""
    inquiry = Inquiry(data)
    rule = inquiry.rule
    for case in rule:
        if case not in inquiry.firing:
            told = _NEVER if len(rule) == 1 else _NEVER_THIS_CASE
            return told.format(n=case.number + 1, why=inquiry.why_never(case))
    for case in rule:
        for outcome in case.outcomes:
            if why := inquiry.why_idle(outcome, case):
                return why
    words = {outcome.word.key for case in rule for outcome in case.outcomes}
    return _INVISIBLE if words <= _UNSEEN else None


def why_never_fires(data: Data) -> Text | None:
    """Only for a rule of which no case can fire. A host's file that works in part must go on loading."""
    inquiry = Inquiry(data)
    return None if inquiry.firing else _NEVER.format(why=inquiry.why_never(inquiry.rule[0]))


class Inquiry:
    """What one rule may do. Once its effort is spent, everything is taken to be possible."""

    def __init__(self, data: Data) -> None:
        self._effort = Effort(_EFFORT)
        self.rule = trials.whole_cases(data)
        self.firing: list[Case] = []
        # One case may fire only thanks to what another has remembered.
        while more := [case for case in self.rule if case not in self.firing and self._may_fire(case)]:
            self.firing += more

    def _setting(self, case: Case) -> Setting:
        return trials.setting_for(case.when, self.rule, self.firing, trials.ANY_CARD)

    def _is_possible(self, goals: Sequence[Goal]) -> bool:
        try:
            return search(goals, self._effort) is not None
        except OutOfEffort:
            return True

    def _may_fire(self, case: Case) -> bool:
        setting = self._setting(case)
        return setting.reach.brings_about(case.when) and self._is_possible(trials.conditions(case, setting))

    def why_never(self, case: Case) -> Text:
        setting = self._setting(case)
        if not setting.reach.brings_about(case.when):
            return _NOT_BROUGHT_ABOUT.format(when=WHENS[case.when])
        goals = trials.conditions(case, setting)
        culprits = self._fewest_culprits(goals)
        tests = [case.tests[place] for place in culprits]
        told = listed([quoted(word.tell(part, case.when)) for _, word, part in tests], AND)
        if len(tests) > 1:
            why = _TOGETHER.format(all=told)
            of_one_card = all(
                word.key in ("rank", "suit") and part["of"] == "card" for _, word, part in tests
            )
            return _OTHER_CARD.format(why=why) if of_one_card else why
        # It fails whatever the facts, so the first that are tried show what it looks at.
        facts = search([trials.fails(goals[culprits[0]])], Effort(_EFFORT))
        if facts is not None and any(setting.reach.covers(fact.name) for fact in facts.known):
            return _NOT_REMEMBERED.format(it=told)
        return _ALONE.format(it=told, when=WHENS[case.when])

    def _fewest_culprits(self, goals: Sequence[Goal]) -> list[int]:
        """Conditions that cannot all hold, and of which none could be spared."""
        culprits = list(range(len(goals)))
        for spared in list(culprits):
            others = [place for place in culprits if place != spared]
            if not self._is_possible([goals[place] for place in others]):
                culprits = others
        return culprits

    def why_idle(self, outcome: Outcome, case: Case) -> Text | None:
        setting = self._setting(case)
        title = quoted(outcome.word.title)
        is_the_players = case.who == "player" and outcome.word.key in _NEED_A_PLAYER_IN_PLAY
        if case.when == "out" and (is_the_players or case.who == "chosen"):
            return _OUT.format(it=title)

        def happens(facts: Facts) -> bool:
            return trials.effects(case, outcome, facts, setting) != []

        def concerns_someone(facts: Facts) -> bool:
            return bool(trials.seats(case, facts, setting))

        conditions = trials.conditions(case, setting)
        if self._is_possible([*conditions, happens]):
            return None
        if self._is_possible([*conditions, concerns_someone]):
            return _NO_EFFECT.format(it=title)
        return _NOBODY.format(it=title, who=WHOS[str(case.who)])
