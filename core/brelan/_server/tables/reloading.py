"""`--reload`: when a pack's files are saved, the tables that use it get the new version."""

import logging

import trio

from brelan._errors import Refused
from brelan._plugins.library import Library
from brelan._rules.rule import RuleSpec
from brelan._server.loading import pinned
from brelan._server.tables.live_table import LiveTable
from brelan._server.tables.registry import Registry
from brelan._table.host_commands import LoadRule
from brelan._typed import to_data
from brelan._workers.scanner import PackScanner

logger = logging.getLogger("brelan")

_LOOK_SECONDS = 0.3


async def reload_packs(library: Library, scanner: PackScanner, registry: Registry) -> None:
    """A pack that no longer imports is logged by the scan, and its old version stays."""
    seen = library.packs
    while True:
        await trio.sleep(_LOOK_SECONDS)
        await scanner.refresh()
        if library.packs is seen:
            continue
        seen = library.packs
        for table in list(registry.live.values()):
            installed = seen.rules.get(table.stepper.state.game, {})
            for rule in table.stepper.model.rule_set.hosts_rules():
                new = installed.get(rule.spec.name)
                changed = rule.spec.digest and (new is None or new.digest != rule.spec.digest)
                if changed and table.stepper.state.phase != "finished":
                    await _reload(library, table, rule.spec)


async def _reload(library: Library, table: LiveTable, old: RuleSpec) -> None:
    try:
        new = await pinned(library, table.stepper.state.game, old.name, old.params)
        if old.name not in [rule.spec.name for rule in table.stepper.model.rule_set.hosts_rules()]:
            return  # its host unloaded it meanwhile
        table.step(LoadRule(to_data(new)))
        logger.info("table %s: rule %r is reloaded", table.code, old.name)
    except Refused as refusal:
        logger.warning("table %s keeps its version of %r: %s", table.code, old.name, refusal)
        table.host.tell(old.name, f"The table keeps its version of {old.name!r}. {refusal}")
