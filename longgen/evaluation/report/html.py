"""Fills in the templates of the HTML reports."""

import base64
import hashlib
import math
from collections.abc import Mapping, Sequence
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment

from longgen.core.resources import packaged
from longgen.core.units import format_length
from longgen.evaluation.eval_questions import DEPTH_BANDS
from longgen.evaluation.report.comparison import OUTCOMES


def _percent(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{100 * value:.{digits}f}"


def render_page(template: str, context: Mapping[str, Any], scripts: Sequence[str] = ()) -> bytes:
    """Return a page of `templates/report/` in UTF-8, with the style sheet and these scripts inside it."""
    folder = packaged("templates", "report")
    environment = SandboxedEnvironment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"count": "{:,}".format, "percent": _percent, "tokens": format_length, "log2": math.log2}
    style = (folder / "style.css").read_text("utf-8")
    script = "\n".join((folder / name).read_text("utf-8") for name in scripts)
    # The page's policy lets only this script run, so an escaping bug could not run a document's script.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    own = {"style": style, "script": script, "script_hash": script_hash}
    environment.globals |= {"depth_bands": DEPTH_BANDS, "outcomes": OUTCOMES}
    # A name can hold half of a surrogate pair, which UTF-8 cannot.
    return environment.get_template(template).render({**context, **own}).encode("utf-8", "backslashreplace")
