"""The manual's console sessions are run. Where a session shows what a command prints, it must print just that."""

import re
import shlex
from pathlib import Path

import pytest

pytestmark = pytest.mark.stakes

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md", "docs/characters.md", "docs/campaigns.md"])
def test_a_pages_commands_run(page, overseer_here, tmp_path):
    text = (ROOT / page).read_text("utf-8")
    for name, content in re.findall(r"`(\w+\.(?:txt|rules))`:\n\n```\w*\n(.*?)```", text, re.DOTALL):
        (tmp_path / name).write_text(content, "utf-8")
    run_sessions(text, overseer_here)


def run_sessions(text, overseer):
    sessions = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL))
    steps = re.findall(r"^\$ overseer (.*)\n((?:(?!\$ ).*\n)*)", sessions, re.MULTILINE)
    assert steps
    for command, shown in steps:
        printed = overseer(*shlex.split(command, comments=True)).stdout
        assert not shown.strip() or printed.strip() == shown.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
