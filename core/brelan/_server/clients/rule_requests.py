"""The requests about house rules: which are installed, which a table has, changing those, and previews."""

import base64
import itertools
import logging
import re
from collections.abc import Sequence

import attrs

from brelan._errors import Refused
from brelan._game.sentences import sentence
from brelan._packing import unpack
from brelan._plugins import rule_files
from brelan._plugins.library import Library
from brelan._protocol import replies, requests
from brelan._rules.rule import RuleSpec
from brelan._server.clients.client import Client, Handlers
from brelan._server.clients.finder import Finder
from brelan._server.limits import Limiter
from brelan._server.loading import pinned
from brelan._server.tables.live_table import LiveTable
from brelan._server.tokens import fits, hashed
from brelan._table import host_commands
from brelan._table.model import TableModel
from brelan._text import Text, quote
from brelan._typed import to_data
from brelan._workers import work
from brelan._workers.pool import WorkerFailed, WorkerPool
from brelan._workers.scanner import PackScanner

logger = logging.getLogger("brelan")

_RULE_NAME = re.compile(r"\w[\w .-]{0,63}")
_NAME_TAKEN = Text(
    "An installed rule is named {name!r}. Give the file another name.",
    "Une règle installée s’appelle {name!r}. Donnez un autre nom au fichier.",
)
_NOT_TRIED = Text(
    "The rule could not be tried. The server's log has the details.",
    "La règle n’a pas pu être essayée. Les détails sont dans le journal du serveur.",
)


class RuleRequests:
    def __init__(
        self,
        *,
        library: Library,
        scanner: PackScanner,
        job_pool: WorkerPool,
        finder: Finder,
        limiter: Limiter,
        admin_hashes: Sequence[bytes],
    ) -> None:
        self._library = library
        self._scanner = scanner
        self._job_pool = job_pool
        self._finder = finder
        self._limiter = limiter
        self._admin_hashes = admin_hashes

    def handlers(self) -> Handlers:
        return {
            requests.Rules: self.rules,
            requests.PreviewRule: self.preview_rule,
            requests.TableRules: self.table_rules,
            requests.FiredRules: self.fired_rules,
            requests.LoadRule: self.load_rule,
            requests.UnloadRule: self.unload_rule,
        }

    async def rules(self, client: Client, request: requests.Rules) -> replies.InstalledRules:
        client.charge(2)
        if self._library.game(request.game).secret_rules and not fits(
            request.host_token, *self._admin_hashes
        ):
            if request.table is None or (request.host_token is None and not client.id):
                raise Refused(
                    "unauthorized",
                    Text(
                        "The rules of {game} are secret: give `table` and `host_token`.",
                        "Les règles de {game} sont secrètes : donnez `table` et `host_token`.",
                    ).format(game=request.game),
                )
            await self._finder.as_host(client, requests.AsHost(request.table, host_token=request.host_token))
        await self._scanner.refresh()
        return replies.InstalledRules(
            [
                replies.InstalledRule(rule.name, rule.pack, rule.version, rule.summary, rule.params)
                for rule in self._library.installed(request.game)
            ]
        )

    async def preview_rule(self, client: Client, request: requests.PreviewRule) -> replies.RulePreview:
        client.charge(10)
        self._library.game(request.game)
        draft = request.rule if request.file is None else _text_of(request.file)
        if draft is None:
            raise Refused("bad_request", Text("Give `rule` or `file`.", "Donnez `rule` ou `file`."))
        try:
            async with client.address.job_turns:
                preview = await self._job_pool.run(work.preview_rule, request.game, draft)
        except Refused as refusal:
            raise Refused("bad_request", refusal.reason) from None
        except WorkerFailed as failure:
            logger.warning("a rule of %s could not be previewed: %s", request.game, failure)
            raise Refused("plugin_failed", _NOT_TRIED) from None
        return replies.RulePreview(unpack(preview, client.language))

    async def table_rules(self, client: Client, request: requests.TableRules) -> replies.LoadedRules:
        table = await self._finder.as_host(client, request)
        model = table.stepper.model
        installed = {rule.name: rule.version for rule in model.rule_set.installed()}
        rules = []
        for rule in model.rule_set.hosts_rules():
            spec = rule.spec
            # A rule that ships with its game is upgraded with it.
            version = spec.version if spec.digest or spec.data else installed.get(spec.name, spec.version)
            rules.append(replies.LoadedRule(spec.name, spec.pack, version, spec.params, rule.fault))
        return replies.LoadedRules(rules, model.state.trouble)

    async def fired_rules(self, client: Client, request: requests.FiredRules) -> replies.FiredMoves:
        table = await self._finder.as_host(client, request)
        model = table.stepper.model
        names = [player.name for player in model.state.players]
        moves = []
        for event, rules in table.stepper.fired:
            told = sentence(model.game_class, unpack(event, client.language), client.language, names)
            moves.append(replies.FiredMove(told, rules))
        return replies.FiredMoves(moves)

    async def unload_rule(self, client: Client, request: requests.UnloadRule) -> None:
        table = await self._finder.as_host(client, request)
        table.step(host_commands.UnloadRule(request.rule))

    async def load_rule(self, client: Client, request: requests.LoadRule) -> replies.Loaded:
        table = await self._finder.as_host(client, request)
        source = request.source if request.file is None else _text_of(request.file)
        if source is None:
            client.charge(2)
            spec = await self._installed_rule(table, request)
        else:
            client.charge(50)
            spec = await self._read_rule_file(table, request.rule, source)
        table = await self._finder.as_host(client, request)  # it may have been put away, or handed over
        model = table.stepper.model
        if source is not None:
            spec = attrs.evolve(spec, name=_name_for(spec, model))
        replaced = source is not None and spec.name in _other_files(spec, model)
        table.step(host_commands.LoadRule(to_data(spec)))
        logger.info("table %s: rule %s %s is loaded", table.code, quote(spec.name), spec.version)
        return replies.Loaded(
            spec.version, None if spec.name == request.rule else spec.name, replaced or None
        )

    async def _installed_rule(self, table: LiveTable, request: requests.LoadRule) -> RuleSpec:
        game = table.stepper.state.game
        if not self._library.is_own(game, request.rule):
            await self._scanner.refresh()
        params = request.params
        if params is None:
            params = table.stepper.model.rule_set.kept_params(request.rule)
        return await pinned(self._library, game, request.rule, params)

    async def _read_rule_file(self, table: LiveTable, name: str, source: str) -> RuleSpec:
        model = table.stepper.model
        if not _RULE_NAME.fullmatch(name):
            raise Refused(
                "bad_request",
                Text(
                    "Name the rule with up to 64 letters, digits, spaces, dots and dashes.",
                    "Nommez la règle avec au plus 64 lettres, chiffres, espaces, points et tirets.",
                ),
            )
        if any(rule.name == name for rule in model.rule_set.installed()):
            raise Refused("bad_request", _NAME_TAKEN.format(name=name))
        spec = RuleSpec(name, version=hashed(source).hex()[:8])
        if _is_numbered(name, model):
            # It is tried beside any rule of its name, since both would be kept.
            spec = attrs.evolve(spec, name=_free_name(name, {rule.name for rule in model.table.rules}))
        others = [rule.spec for rule in model.table.rules if rule.name != spec.name]
        try:
            async with self._limiter.creator(table.code).job_turns:
                read = await self._job_pool.run(
                    work.read_rule_file, model.state.game, spec, source, others, model.options
                )
        except Refused as refusal:
            raise Refused("bad_request", refusal.reason) from None
        except WorkerFailed as failure:
            logger.warning("table %s: a rule file could not be tried: %s", table.code, failure)
            raise Refused("plugin_failed", _NOT_TRIED) from None
        return attrs.evolve(read, name=name)


def _text_of(file: str) -> str:
    try:
        data = base64.b64decode(file, validate=True)
    except ValueError:
        raise Refused(
            "bad_request",
            Text(
                "`file` must be a file's bytes, in base64.",
                "`file` doit contenir les octets d’un fichier, en base64.",
            ),
        ) from None
    return rule_files.decode(data)


def _is_numbered(name: str, model: TableModel) -> bool:
    start = model.game_class.numbered_rule_prefix
    return start is not None and re.match(rf"{re.escape(start)}\d", name) is not None


def _free_name(name: str, taken: set[str]) -> str:
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(each for each in names if each not in taken)


def _other_files(spec: RuleSpec, model: TableModel) -> set[str]:
    """The names of the host's rules that say something else than this file."""
    rules = model.rule_set.hosts_rules()
    return {rule.spec.name for rule in rules if rule.fault is None and rule.spec.data != spec.data}


def _name_for(spec: RuleSpec, model: TableModel) -> str:
    """A file replaces the rule of its name, as an edit should, unless that name is a mere number."""
    return _free_name(spec.name, _other_files(spec, model)) if _is_numbered(spec.name, model) else spec.name
