"""Headless Chromium, which opens local files and reaches no host."""

from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.needs import program


@contextmanager
def chromium():
    path = program("chromium", "needs Chromium on PATH; on Debian: apt-get install chromium")
    flags = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        try:
            yield browser
        finally:
            browser.close()
