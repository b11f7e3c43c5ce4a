import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.fighters import ASH, BIRCH
from tests.web.serving import HOST_KEY, PATIENCE, new_database, postgres_programs, serving, throwaway_postgres

QUIET_CHROMIUM = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def need(found, program):
    if not found:
        (pytest.fail if os.environ.get("OVERSEER_REQUIRE_PROGRAMS") else pytest.skip)(f"{program} is not installed.")
    return found


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(str(tmp_path_factory.mktemp("web") / "overseer.db")) as running:
        yield running


@pytest.fixture
def host(server):
    """Asks for a page as the host."""
    return partial(server.page, cookie=server.enter(HOST_KEY)[1])


@pytest.fixture
def duel(server):
    """Ash against Birch, who is asked first whether to fight."""
    return server.fight("isadoln", ASH, BIRCH)


@pytest.fixture(scope="session")
def postgres():
    need(postgres_programs(), "PostgreSQL")
    with throwaway_postgres() as url:
        yield url


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def empty_database(request, tmp_path_factory):
    """Makes a new database of each kind."""
    if request.param == "sqlite":
        return lambda: str(tmp_path_factory.mktemp("web") / "overseer.db")
    url = request.getfixturevalue("postgres")
    return lambda: new_database(url)


@pytest.fixture(scope="module")
def browser(request):
    """Playwright keeps an event loop running, which must be gone before tests elsewhere start their own."""
    expect.set_options(timeout=PATIENCE * 1_000)
    with sync_playwright() as playwright:
        if request.config.getoption("--firefox"):
            program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
            yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser, server):
    """Opens a link in a browser of its own. A script's error, or anything that the policy blocks, fails the test."""
    contexts, faults = [], []

    def open_link(link=f"{server.url}/enter#{HOST_KEY}", **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1_000)
        page.on("pageerror", lambda fault: faults.append(fault.message))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: sent.url.startswith((server.url, "data:")) or faults.append(sent.url))
        page.goto(link)
        page.wait_for_url(lambda url: "/enter" not in url)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults
