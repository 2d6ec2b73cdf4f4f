"""How a `Text` was put together, so that it can be put together again in an installed language.

A recipe is plain data, and is stored beside the English and the French. So an event reaches a reader in any
language, even one that was installed after the event. Its forms are stored, and never change:

    "Ana", 3, 4.5                               itself, in every language
    (SENTENCE, english, french)                 a `Text` as the source has it
    (FILLED, template, name, recipe, ...)       `Text.format`; the template is its English, or a recipe
    (JOINED, separator, recipe, ...)            `Text.join`
"""

from typing import Any

from brelan._catalogues import Catalogue

Recipe = str | int | float | tuple[Any, ...]
SENTENCE = 0
FILLED = 1
JOINED = 2


def follow(recipe: Recipe, catalogue: Catalogue) -> Any:
    """The words that a recipe gives. A number stays one, since its blank may say how to write it."""
    if not isinstance(recipe, tuple):
        return recipe
    form, first, *rest = recipe
    if form == SENTENCE:
        return catalogue.sentence(first, rest[0])
    if form == JOINED:
        return follow(first, catalogue).join(follow(each, catalogue) for each in rest)
    template = catalogue.template(first) if isinstance(first, str) else follow(first, catalogue)
    values = (follow(each, catalogue) for each in rest[1::2])
    return template.format_map(dict(zip(rest[::2], values, strict=True)))
