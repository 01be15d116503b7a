import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from parity.export.exportable import can_export
from parity.report.outputs import write_reports

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a folder's page, and fails the test if the page logs an error or asks for anything else."""
    pages, faults = [], []

    def opened(folder, view="", **options):
        page = browser.new_page(offline=True, permissions=["clipboard-read", "clipboard-write"], **options)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
        page.goto(f"{(folder / 'index.html').as_uri()}#{view}")
        return page

    yield opened
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def visit(open_page, tmp_path):
    def visited(result, view="", **options):
        write_reports(result, tmp_path, can_export)
        return open_page(tmp_path, view, **options)

    return visited
