"""The browser client: static files, which the server finds through the `brelan.web` entry point."""

from pathlib import Path

__all__ = ["FOLDER"]

FOLDER = Path(__file__).parent / "static"
