"""Writes the pictures of the report in docs/images: python scripts/report_pictures.py report.html

The README's section "A report" has the commands that make report.html. Needs the `test` extra, and chromium on PATH.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_WIDTH, _MARGIN = 1200, 12
_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


def shoot(page: Page, url: str, first: str, last: str, name: str) -> None:
    """Save the part of a page from the top of one element to the bottom of another."""
    page.goto(url)
    page.reload()
    page.wait_for_selector("[aria-busy=true]", state="detached")
    edge = "(own, side) => own.getBoundingClientRect()[side] + scrollY"
    top = page.locator(first).first.evaluate(edge, "top") - _MARGIN
    bottom = page.locator(last).first.evaluate(edge, "bottom") + _MARGIN
    page.screenshot(
        path=IMAGES / name, full_page=True, clip={"x": 0, "y": top, "width": _WIDTH, "height": bottom - top}
    )


def main(report: Path) -> None:
    """Picture the scores, and the second model's first wrong answer on `needle`."""
    url = report.resolve().as_uri()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET.split())
        page = browser.new_page(viewport={"width": _WIDTH, "height": 800})
        shoot(page, url, "header", "#models .heat", "report.png")
        shoot(page, f"{url}#model=1&task=needle&status=wrong", "#replies", "#reply-list details", "mistake.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
