"""Real data lies in the folder that NOMIC_DATA names, or beside the checkout. Without it, its tests skip."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("NOMIC_DATA") or Path(__file__).resolve().parents[3] / "shared")
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="NOMIC_DATA names no folder of real data")
