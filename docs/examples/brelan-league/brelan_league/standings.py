"""The page of standings. All that players wrote goes through `escape`."""

from html import escape

from brelan import Text
from brelan_league.ratings import Line, points

TITLE = Text("Standings", "Classement")
_BACK = Text("Back to the tables", "Retour aux tables")
_NO_GAME = Text("No game has counted yet.", "Aucune partie n’a encore compté.")
_COLUMNS = (Text("Player", "Joueur"), Text("Points"), Text("Games", "Parties"), Text("Wins", "Victoires"))

STYLES = """
body { max-width: 40rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif;
       color: #f1ebdf; background: #161412 }
h1, h2 { font-family: Georgia, serif }
h2::first-letter { text-transform: uppercase }
a { display: inline-block; padding-block: 0.6rem; color: #e9bb55 }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: 0.5rem 0.4rem; border-bottom: 1px solid #3a342d; text-align: right }
tr > :nth-child(2) { width: 100%; text-align: left; overflow-wrap: anywhere }
"""


def _row(tag: str, *cells: object) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"


def _table(game: str, lines: list[Line], language: str) -> str:
    ranked = sorted(lines, key=points, reverse=True)
    rows = [_row("th", "#", *(column[language] for column in _COLUMNS))]
    for place, line in enumerate(ranked, 1):
        rows.append(_row("td", place, line["name"], points(line), line["games"], line["wins"]))
    return f"<h2>{escape(game)}</h2><table>{''.join(rows)}</table>"


def as_html(games: dict[str, dict[str, Line]], language: str) -> str:
    tables = [_table(game, list(lines.values()), language) for game, lines in sorted(games.items())]
    title = escape(TITLE[language])
    return f"""<!doctype html>
<html lang="{escape(language)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="league.css">
<a href="/">{escape(_BACK[language])}</a>
<h1>{title}</h1>
{"".join(tables) or f"<p>{escape(_NO_GAME[language])}</p>"}
</html>"""
