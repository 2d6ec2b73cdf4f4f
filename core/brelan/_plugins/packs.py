"""Frozen copies of rule packs, each in a folder named by its content hash.

A copy is imported as `_brelan_pack_<hash>.<package>`, so that any number of versions live side by side and
pip can do what it likes to the installed one. The distribution's metadata is kept beside it, outside the
hash, for a pack that asks `importlib.metadata` for its own version.

Its `import` statements are redirected to the copy, but `importlib.import_module("the_pack")` is not. A
version that was imported stays in memory until a restart.
"""

import builtins
import hashlib
import importlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.metadata import Distribution, DistributionFinder, PathDistribution, distributions
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from brelan._errors import Refused

_PREFIX = "_brelan_pack_"
_METADATA = ".metadata"


def freeze(files: Mapping[str, bytes], folder: Path) -> str:
    """Keep a copy of these files, by relative path, and return its hash."""
    content = hashlib.sha256()
    for name, data in sorted(files.items()):
        content.update(f"{name}\0{len(data)}\0".encode() + data)
    digest = content.hexdigest()[:24]
    if not (folder / digest).is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=folder))
        try:
            for name, data in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                with (draft / name).open("wb") as file:
                    file.write(data)
                    os.fsync(file.fileno())
            draft.rename(folder / digest)
        except OSError:
            shutil.rmtree(draft, ignore_errors=True)
            if not (folder / digest).is_dir():  # unless a server that shares the folder got there first
                raise
    return digest


def keep_metadata(metadata: str, copy: Path) -> None:
    """Of several versions with the same files, the first is kept: a copy never changes."""
    kept = copy / _METADATA / "METADATA"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        draft = kept.with_name(f"draft-{os.getpid()}")
        draft.write_text(metadata, "utf-8")
        draft.replace(kept)


def import_frozen(folder: Path, digest: str, module: str) -> ModuleType:
    root = _PREFIX + digest
    if root not in sys.modules:
        if not digest.isalnum() or not (folder / digest).is_dir():
            raise Refused(
                "unavailable", f"The pack folder has no copy {digest} of {module.partition('.')[0]}."
            )
        if _Finder not in map(type, sys.meta_path):
            sys.meta_path.insert(0, _Finder())
            sys.meta_path.append(_MetadataFinder())
        spec = ModuleSpec(root, None, is_package=True)
        spec.submodule_search_locations = [str(folder / digest)]
        package = module_from_spec(spec)
        own = {entry.name.partition(".")[0] for entry in (folder / digest).iterdir()}
        vars(package)["_builtins"] = vars(builtins) | {"__import__": _redirecting(root, own)}
        sys.modules[root] = package
    return importlib.import_module(f"{root}.{module}")


def forget_frozen(digest: str) -> None:
    """For a copy that is about to be deleted: it is imported afresh if it is ever made again."""
    for name in [name for name in sys.modules if name.partition(".")[0] == _PREFIX + digest]:
        del sys.modules[name]


def import_file(file: Path) -> ModuleType:
    """A module that is in no package, read afresh."""
    name = f"_brelan_file_{file.stem}"
    module = sys.modules[name] = ModuleType(name)  # attrs looks there for the types of a `Params`
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    return module


def _redirecting(root: str, own: set[str]) -> Any:
    """An `import` statement that finds the pack's own modules in its copy."""

    def redirected(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        top = name.partition(".")[0]
        if level or top not in own:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{root}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{root}.{top}"]

    return redirected


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(sys.modules[self.name.partition(".")[0]])["_builtins"]
        super().exec_module(module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(_PREFIX):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is not None and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _MetadataFinder(DistributionFinder):
    """Answers for the copies that are imported. It is asked last, so what is installed comes first."""

    def find_spec(self, *_: object) -> None:
        return None

    def find_distributions(self, context: Any = None) -> Iterator[Distribution]:
        name = getattr(context, "name", None) or ""
        if name.startswith(_PREFIX):  # as in `version(__name__)`
            root, _, module = name.partition(".")
            # The copies that release 1.0 made have no metadata.
            yield from _kept_metadata(root) or (distributions(name=module) if module else ())
        elif name:  # the pack's own name, once it has been uninstalled
            roots = [
                module for module in list(sys.modules) if module.startswith(_PREFIX) and "." not in module
            ]
            for root in reversed(roots):
                yield from (kept for kept in _kept_metadata(root) if _spelling(kept.name) == _spelling(name))


def _kept_metadata(root: str) -> list[Distribution]:
    folders = [Path(copy, _METADATA) for copy in getattr(sys.modules.get(root), "__path__", ())]
    return [PathDistribution(folder) for folder in folders if (folder / "METADATA").is_file()]


def _spelling(distribution: str) -> str:
    return re.sub(r"[-_.]+", "-", distribution).lower()
