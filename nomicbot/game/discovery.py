"""Lets a package of registrations grow by one file at a time."""

from importlib import import_module
from pkgutil import iter_modules


def import_all(package: str) -> None:
    for module in iter_modules(import_module(package).__path__):
        import_module(f"{package}.{module.name}")
