"""`brelan tables`."""

from typing import Any

import click

from brelan._cli.admin import connect, json_option, print_json, print_rows, server_options


@click.command()
@server_options
@json_option
def tables(as_json: bool, **server: Any) -> None:
    """List the tables that are running."""
    with connect(**server) as admin:
        listed = admin.ask("tables", host_token=admin.token)["tables"]
    if as_json:
        print_json(listed)
        return
    rows = [
        (
            table["table"],
            table["game"],
            table["phase"] + (", private" if table["private"] else ""),
            ", ".join(table["players"]) + (f"  ! {table['trouble']}" if "trouble" in table else ""),
        )
        for table in listed
    ]
    print_rows(("TABLE", "GAME", "PHASE", "PLAYERS"), rows, "No table is running.")
