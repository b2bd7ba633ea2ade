import re
from importlib import import_module
from pathlib import Path

import longgen

PACKAGE = Path(longgen.__file__).parent
PAGE = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
ROWS = re.findall(r"^\|.*\| ([\d,e]+)( Mi)?[^|]*\| `([\w.]+)\.(\w+)` \|$", PAGE, re.MULTILINE)
NOT_LIMITS = {"scoring.extract.MAX_BARE_WORDS"}  # a longer reply is still scored


def test_each_figure_is_that_of_its_constant():
    assert len(ROWS) == PAGE.count("` |\n") > 15
    for figure, unit, module, name in ROWS:
        stated = float(figure.replace(",", "")) * (1024**2 if unit else 1)
        assert stated == getattr(import_module(f"longgen.{module}"), name), name


def test_each_constant_that_is_named_as_a_limit_is_listed():
    named = {
        ".".join([*file.relative_to(PACKAGE).with_suffix("").parts, name])
        for file in PACKAGE.rglob("*.py")
        for name in re.findall(r"^(MAX_\w+) =", file.read_text("utf-8"), re.MULTILINE)
    }
    assert named - {f"{module}.{name}" for *_, module, name in ROWS} == NOT_LIMITS
