"""Rules made of data: when, if, then and who. docs/mao-rule-files.md is the reference."""

from brelan_mao._builder.files import parse, to_toml
from brelan_mao._builder.form import SCHEMA, check
from brelan_mao._builder.inventions import random_rule
from brelan_mao._builder.plugin import build
from brelan_mao._builder.vetting import vet
from brelan_mao._builder.wording import sentence

__all__ = ["SCHEMA", "build", "check", "parse", "random_rule", "sentence", "to_toml", "vet"]
