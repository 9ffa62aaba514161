"""Keeps the module paths and names of earlier releases importing. moved.toml says where each has gone."""

import tomllib
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from nomicbot.resources import PACKAGE

_MOVED = tomllib.loads((PACKAGE / "moved.toml").read_text(encoding="utf-8"))
MODULES: dict[str, list[str]] = _MOVED["modules"]
NAMES: dict[str, str] = _MOVED["names"]
_OLD = {*MODULES, *(name.rpartition(".")[0] for name in NAMES)}
_OLD |= {old.rpartition(".")[0] for old in _OLD}


class _OldModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        old = self.__name__.removeprefix("nomicbot.")
        if moved := NAMES.get(f"{old}.{name}"):
            return resolve_name(f"nomicbot.{moved}")
        # `from package import module` looks for an attribute first, and must not be given a namesake.
        if not name.startswith("__") and not PathFinder.find_spec(name, vars(self).get("__path__", [])):
            for new in MODULES.get(old, ()):
                if name in (names := vars(import_module(f"nomicbot.{new}"))):
                    return names[name]
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class _Gone(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is nothing to run."""


class _Changed(SourceFileLoader):
    create_module = _Gone.create_module


class Forwarder(MetaPathFinder):
    """Finds a module that has gone, and one that is still there but has lost names."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("nomicbot.") or name.removeprefix("nomicbot.") not in _OLD:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _Gone(), is_package=True)
        spec.loader = _Changed(name, spec.origin)
        return spec
