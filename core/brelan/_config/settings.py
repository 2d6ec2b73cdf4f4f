"""The server's settings: a TOML file, the environment over it, and flags over both."""

import codecs
import ipaddress
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import attrs
from attrs import field, frozen

from brelan._errors import Refused
from brelan._text import quote
from brelan._toml import read_toml
from brelan._typed import from_data


def _positive(default: float) -> Any:
    return field(default=default, validator=attrs.validators.gt(0))


def _port(default: int) -> Any:
    return field(default=default, validator=[attrs.validators.ge(0), attrs.validators.le(65535)])


def _networks(_: object, __: object, networks: list[str]) -> None:
    for network in networks:
        ipaddress.ip_network(network)


@frozen
class Limits:
    name_length: int = _positive(32)
    text_length: int = _positive(280)
    requests_per_second: float = _positive(60)
    requests_per_second_per_address: float = _positive(600)
    connections: int = _positive(20_000)
    connections_per_address: int = _positive(128)
    web_connections_per_address: int = _positive(512)
    pages_per_second_per_address: float = _positive(1000)
    tables: int = _positive(10_000)
    tables_per_address: int = _positive(100)
    spectators: int = _positive(200)
    spectator_lines: int = _positive(2000)
    journal_mebibytes: float = _positive(32)
    wrong_guesses_per_minute: float = _positive(20)
    queued_bytes: int = _positive(1 << 20)
    hello_seconds: float = _positive(10)
    lobby_seconds: float = _positive(600)
    dead_seconds: float = _positive(90)
    host_away_seconds: float = _positive(60)
    rule_seconds: float = _positive(0.25)
    think_seconds: float = _positive(5)
    job_seconds: float = _positive(60)
    hook_seconds: float = _positive(5)
    worker_mebibytes: float = _positive(200)
    unstarted_hours: float = _positive(24)
    abandoned_days: float = _positive(14)
    finished_days: float = _positive(30)


@frozen
class Settings:
    host: str = "127.0.0.1"
    port: int = _port(7852)
    web_port: int = _port(7853)
    store: str | None = field(default=None, repr=False)
    peer_host: str | None = None
    peer_port: int = _port(0)
    fsync: bool = False
    practice: bool = False
    reload: bool = False
    rate_limit: bool = True
    password: str | None = field(default=None, repr=False)
    tls_cert: str | None = None
    tls_key: str | None = None
    origins: list[str] = field(factory=list)
    proxies: list[str] = field(factory=list, validator=_networks)
    workers: int = _positive(2)
    log_format: Literal["text", "json"] = "text"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    limits: Limits = Limits()
    plugins: dict[str, dict[str, Any]] = field(factory=dict, repr=False)

    @property
    def job_workers(self) -> int:
        return max(1, self.workers // 2)


def read_text(path: Path) -> str:
    """A file as Windows and its editors may have saved it."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise Refused("bad_request", f"Cannot read {path}: {error.strerror}.") from None
    try:
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused("bad_request", f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _from_environment(cls: type, prefix: str, environment: Mapping[str, str]) -> dict[str, Any]:
    truths = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
    readers: dict[object, Any] = {
        int: int,
        float: float,
        bool: lambda text: truths[text.lower()],
        list[str]: lambda text: text.replace(",", " ").split(),
    }
    found = {}
    for setting in attrs.fields(cls):
        name = prefix + setting.name.upper()
        if (text := environment.get(name)) and setting.name not in ("limits", "plugins"):
            try:
                found[setting.name] = readers.get(setting.type, str)(text)
            except (ValueError, KeyError):
                expected = "true or false" if setting.type is bool else "a number"
                raise Refused("bad_request", f"{name} must be {expected}, not {quote(text)}.") from None
    return found


def read_settings(file: Path | None, environment: Mapping[str, str], flags: Mapping[str, Any]) -> Settings:
    written: dict[str, Any] = {}
    if file is not None:
        source = read_text(file)
        try:
            written = read_toml(source)
            from_data(written, Settings)
        except Refused as error:
            raise Refused("bad_request", f"{file}: {error}") from None
        for key in ("tls_cert", "tls_key"):
            if key in written:
                written[key] = str(file.parent / written[key])
    chosen = written | _from_environment(Settings, "BRELAN_", environment)
    chosen["limits"] = written.get("limits", {}) | _from_environment(Limits, "BRELAN_LIMITS_", environment)
    return from_data(chosen | {name: value for name, value in flags.items() if value is not None}, Settings)
