"""Mao's bots. The same events, times and seed always give the same move. docs/mao-bots.md has their limits.

Known rules (shadow.py). A bot plays its seat's events into its own copy of the engine, loaded with the rules
that it is told, and with a joker for each card that it cannot see. The copy says whose turn it is and who
owes what, and the bot tries each move there first. A rule that raises on the jokers is learnt instead. Under
one that reads a hidden card or unseen chance (unseen.py), the bot lays its card before it speaks, waits some
seconds to see who plays, and calls nobody for talking or for moving out of turn.

Unknown rules (induction.py). Each move, penalty and table event is noted with its clues (clues.py): the card,
the pile, the hand's size, the moves before it. For each phrase, gesture, change of order and refusal, the bot
searches for the simplest cases that fit the last 1,024 occasions of that kind, and it plays the card about
which it has least doubt. A change of the rules is a clue too, so that the past is no evidence against a new
rule. The learner starts with three guesses, and drops each where the table shows otherwise: play goes round,
a card follows the suit or the rank, and a suit that is called out may matter.

Phrases (hearsay.py) come only from what players say and from penalties' calls. Words that name the card
become blanks (wording.py). What one person has said once is taken for chatter.

The turn (whose_turn.py) is a guess, when a rule that it does not know may have moved it.

thinking.py puts these together, and sets the pace. After a restart, the mind (mind.py) is rebuilt from the
seat's last 1,500 events, under the rules that bound at the time (late_rules.py).
"""
