"""Finds the files that ship with the package."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """A wheel keeps these inside the package; a checkout keeps them one level up."""
    inside = PACKAGE / name
    return inside if inside.exists() else PACKAGE.parent / name
