"""A table as a state machine. Nothing here does I/O, reads a clock or draws on global randomness.

state.py           `TableState`: the plain fields that are stored
model.py           `TableModel`: those fields with the game and its rules, as commands change them
command.py         what a command is. play_commands.py and host_commands.py hold those of the game, and
                   old_commands.py those that only the journals of release 1.0 have
seating.py         the commands that give people seats; names.py keeps their names apart
seat_commands.py   those of their coming and going; link_commands.py lends a seat by the host's link
door.py            who is kept out, or muted
hosts.py           who runs the table
record.py          a step as the journal keeps it, and the stored name of each command
stepper.py         `Stepper`: the one `step`, which checks, applies, shows and records, or rolls back
guard.py           the time limit on plugin code
recovery.py        a table rebuilt from its snapshot and journal
rerun.py           a finished game run again, for a replay's views; result.py says how it ended
scheduler.py       what happens unasked: timers, bots' moves (bot_schedule.py) and the end of a job
reading.py         waiting while people read a score
fixed_deal.py      trying a fixed deal before its table opens
views.py           who is shown what; updates.py makes the messages, and history.py keeps the latest events
setup.py           a new table
"""
