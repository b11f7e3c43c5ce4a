"""Every kind of page, checked by axe-core in both colour schemes, and on a phone."""

from pathlib import Path

from playwright.sync_api import expect

from tests.fighters import ASH, BIRCH
from tests.web.browsing import PHONE, button
from tests.web.campaign import Campaign
from tests.web.conftest import need

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
OPEN_ALL = "document.querySelectorAll('details').forEach((each) => { each.name = ''; each.open = true; })"
VIOLATIONS = """async (rules) => (await axe.run({ resultTypes: ["violations"], ...rules })).violations
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


def faults_in(page, *, by_night_too=False):
    page.evaluate(OPEN_ALL)
    page.evaluate(f"() => {{ {need(AXE.exists() and AXE, 'axe-core').read_text('utf-8')} }}")
    faults = page.evaluate(VIOLATIONS, {})
    if by_night_too:
        page.evaluate("document.documentElement.style.colorScheme = 'dark'")
        faults += page.evaluate(VIOLATIONS, {"runOnly": ["color-contrast"]})
    is_too_wide = page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]
    return [*faults, *(["It is wider than the screen."] if is_too_wide else [])]


def test_the_hosts_pages_and_a_table(visit, server):
    fight = server.fight("isadoln", ASH.replace("Ash", "W" * 60), BIRCH, name="M" * 80)
    fight.post("Birch", "fight, always dodge")
    page, table = visit(viewport=PHONE), f"/tables/{fight.uuid}"
    paths = ["/", "/enter", "/verify", "/nowhere", "/characters", "/campaigns", "/rules", "/rules/secret-moves"]
    for path in (*paths, "/new/isadoln", "/builder/kowsauni", "/lab/d20", "/rulebooks/new", table, f"{table}/log"):
        page.goto(server.url + path)
        assert faults_in(page, by_night_too=path == table) == [], path


def test_the_workshop(visit, server):
    page = visit(viewport=PHONE)
    page.goto(f"{server.url}/workshop?game=powers")
    button(page, "Start a trial fight").click()
    expect(page.locator("#standing .options")).to_be_visible()
    assert faults_in(page, by_night_too=True) == []


def test_a_campaigns_pages(visit, server):
    campaign = Campaign(server).with_duel()
    page = visit(f"{server.url}/enter#{campaign.secrets['GM']}", viewport=PHONE)
    here, places = page.url, ("fights/new", "characters/sheet?name=Ash", "monsters", "players", "rules/editing")
    for path in (here, *(f"{here}/{place}" for place in places), server.url):
        page.goto(path)
        assert faults_in(page) == [], path
