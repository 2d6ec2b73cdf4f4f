"""A language pack: the entries that a server would pass over."""

from brelan._catalogues import BUILT_IN, read_packs
from brelan._plugins.entries import Entry
from brelan._po import Reading


def check_language(entry: Entry) -> Reading:
    if entry.name in BUILT_IN:
        return Reading([], ["English and French are in the source, and no pack can change them."], 0)
    return read_packs([entry.target])
