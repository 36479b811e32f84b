"""Real Chromium, and a plain static server. `tox run -e site` runs the tests in this folder."""

import os
import shutil
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

PATIENCE_MS = 120_000  # Python starts in seconds, but much more slowly on a busy machine.


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):  # The browser has left the page.
            super().handle()


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """The folder that the server shows. Each site goes in a folder below it."""
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="session")
def origin(served):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = (os.environ.get("CHROMIUM", "chromium"), "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Chromium, or name its program in CHROMIUM."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def context(browser, origin):
    """A new student's browser. No script may fail in it, and nothing may ask another host."""
    context = browser.new_context(base_url=origin, viewport={"width": 1400, "height": 850})
    context.set_default_timeout(PATIENCE_MS)
    errors, requests = [], []
    context.on("weberror", lambda failure: errors.append(failure.error))
    context.on("request", lambda request: requests.append(request.url))
    yield context
    context.close()
    assert not errors
    assert not [url for url in requests if not url.removeprefix("blob:").startswith(origin)]


@pytest.fixture
def page(context):
    return context.new_page()
