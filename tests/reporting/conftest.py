import os
import shutil

import pytest
from evaluation.suite import oracle, rows, suite  # noqa: F401
from playwright.sync_api import sync_playwright
from reporting.browsing import settle

_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "These tests need Chromium on the PATH. On Debian: apt-get install chromium"
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET.split(), chromium_sandbox=not root)


@pytest.fixture
def visit(browser):
    """Open a report. The test fails if the page logs anything, or asks for anything but itself."""
    problems, pages = [], []

    def visit(file, width=1200, link=""):
        pages.append(page := browser.new_page(viewport={"width": width, "height": 800}))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda what: problems.append(str(what)))
        page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))
        page.goto(file.as_uri() + link)
        settle(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert problems == []
