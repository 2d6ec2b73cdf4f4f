"""`brelan schema`."""

import click

from brelan._cli.admin import print_json
from brelan._protocol.schema import protocol_schema


@click.command()
def schema() -> None:
    """Print the protocol's messages as JSON Schema."""
    print_json(protocol_schema())
