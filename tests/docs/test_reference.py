import runpy
from pathlib import Path

import longgen
from longgen.cli import COMMANDS

ROOT = Path(__file__).parents[2]


def test_the_reference_is_current_and_complete(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    page = runpy.run_path(str(ROOT / "scripts/reference.py"))["render"]()
    assert all(f"### `longgen {name}`" in page for name in COMMANDS)
    assert all(f"### `{name}`" in page for name in longgen.__all__)
    current = page == (ROOT / "docs/reference.md").read_text("utf-8")
    assert current, "docs/reference.md is out of date. Run: python scripts/reference.py"


def test_every_config_key_is_explained():
    sections = runpy.run_path(str(ROOT / "scripts/reference.py"))["CONFIG_SECTIONS"].values()
    unexplained = {name for model in sections for name, field in model.model_fields.items() if not field.description}
    assert unexplained == {"corpus", "tasks", "splits", "format", "model", "mix"}  # each has a table of its own
