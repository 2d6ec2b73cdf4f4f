"""The files of a new game, rule, bot or server plugin, by their path in its package."""

import keyword
import re
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from string import Template

from brelan._errors import Refused
from brelan._plugins.entries import BOTS, GAMES, RULES, SERVER, server_entries
from brelan._plugins.library import Library
from brelan._search.levels import can_be_searched, own_bots
from brelan._templates.skeleton import skeleton
from brelan._text import quote

_HERE = Path(__file__).parent
_NAME = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
_LONGEST = 32
_USUAL_SEATS = 4


def _fill(template: Path, fields: dict[str, str]) -> str:
    return Template(template.read_text("utf-8")).safe_substitute(fields)


def _fields(library: Library, group: str, name: str) -> dict[str, str]:
    """The names that a package goes by, if they are good and free."""
    if not _NAME.fullmatch(name) or len(name) > _LONGEST:
        raise Refused(
            "bad_request",
            f"{quote(name)} cannot be a name. Use up to {_LONGEST} lowercase letters and digits, starting "
            "with a letter, and hyphens or underscores between words: for example `high-card`.",
        )
    words = re.split("[-_]", name)
    # The prefix keeps a rule named `click` or `random` from replacing the package of that name.
    distribution = "-".join(words if words[0] == "brelan" and words[1:] else ["brelan", *words])
    module = distribution.replace("-", "_")
    entry = (server_entries() if group == SERVER else library.entries.get(group, {})).get(name)
    if entry is not None and (owner := entry.pack) != distribution:
        raise Refused("bad_request", f"The name {name!r} is taken by {owner}. Choose another.")
    if find_spec(module) is not None and not any(distributions(name=distribution)):
        raise Refused("bad_request", f"The module {module} already exists. Choose another name.")
    return {"name": name, "distribution": distribution, "module": module, "group": group}


def _package(kind: str, fields: dict[str, str], source: str, tests: str) -> dict[str, str]:
    module = fields["module"]
    return {
        "pyproject.toml": _fill(_HERE / "package/pyproject.toml.tmpl", fields),
        "README.md": _fill(_HERE / f"package/{kind}.md.tmpl", fields),
        ".gitignore": _fill(_HERE / "package/gitignore.tmpl", fields),
        f"{module}/__init__.py": source,
        f"{module}/py.typed": "",
        f"tests/test_{fields['name'].replace('-', '_')}.py": tests,
    }


def game_package(library: Library, name: str) -> dict[str, str]:
    fields = _fields(library, GAMES, name)
    title = " ".join(word.capitalize() for word in re.split("[-_]", name))
    class_name, template = title.replace(" ", ""), _HERE / "game/game.py.tmpl"
    in_use = re.findall(r"\w+", template.read_text("utf-8"))
    while keyword.iskeyword(class_name) or class_name in in_use:
        class_name += "Game"
    fields |= {
        "title": title,
        "class_name": class_name,
        "target": f"{fields['module']}:{class_name}",
        "description": "A game for Brelan",
    }
    return _package("game", fields, _fill(template, fields), _fill(_HERE / "game/test_game.py.tmpl", fields))


def rule_package(library: Library, name: str, game: str) -> dict[str, str]:
    cls = library.game(game)
    if cls.hooks is None:
        raise Refused("bad_request", f"The game {game!r} declares no `hooks`, so it takes no house rules.")
    fields = _fields(library, RULES + game, name)
    fields |= {"game": game, "target": fields["module"], "description": f"A house rule for Brelan's {game}"}
    if cls.rule_template is None:
        source, tests = skeleton(cls), _fill(_HERE / "game/test_any_rule.py.tmpl", fields)
    else:
        source, tests = (_fill(cls.rule_template / f, fields) for f in ("rule.py.tmpl", "test_rule.py.tmpl"))
    return _package("rule", fields, source, tests)


def _usual_seats(library: Library, game: str) -> int:
    fewest, most = library.game(game).seats
    return max(fewest, min(most, _USUAL_SEATS))


def arena_command(library: Library, name: str, game: str) -> str:
    """The new bot, against the one that the game seats by default."""
    rivals = [next(iter(own_bots(library.game(game))))] * (_usual_seats(library, game) - 1)
    return f"brelan arena {game} --bots {','.join([name, *rivals])} --deals 20"


def bot_package(library: Library, name: str, game: str) -> dict[str, str]:
    cls = library.game(game)
    fields = _fields(library, BOTS + game, name)
    if name in (*own_bots(cls), "random"):
        raise Refused("bad_request", f"The name {name!r} is taken by a bot of {game}. Choose another.")
    fields |= {
        "game": game,
        "title": " ".join(re.split("[-_]", name)).capitalize(),
        "target": f"{fields['module']}:BOT",
        "description": f"A bot for Brelan's {game}",
        "seats": str(_usual_seats(library, game)),
        "arena": arena_command(library, name, game),
    }
    source = _fill(_HERE / "bot" / ("searching.py.tmpl" if can_be_searched(cls) else "plain.py.tmpl"), fields)
    return _package("bot", fields, source, _fill(_HERE / "bot/test_bot.py.tmpl", fields))


def server_package(library: Library, name: str) -> dict[str, str]:
    fields = _fields(library, SERVER, name)
    fields |= {"target": fields["module"], "description": "A server plugin for Brelan"}
    source, tests = (_fill(_HERE / "server" / f, fields) for f in ("plugin.py.tmpl", "test_plugin.py.tmpl"))
    return _package("server", fields, source, tests)


def default_game(library: Library) -> str:
    """The first by name of Brelan's own games that has a template: installing others never changes it."""
    for name, entry in sorted(library.entries[GAMES].items()):
        if entry.pack == "brelan" and library.game(name).rule_template is not None:
            return name
    raise Refused("bad_request", "Say which game the rule is for, with `--game`.")
