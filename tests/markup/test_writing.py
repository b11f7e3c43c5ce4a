import re

import bbcode
import pytest

from overseer.markup import Format, Grid, Heading, Paragraph, Span, write
from overseer.markup.html import write_html
from tests.markup.parts import LIMITS, closed

HOSTILE = ["@everyone", "[/code]Bo", "<script>", "[red]x", "=1+1", "```", "*_~~||", "<@123>", "# 8)"]


def everywhere(text):
    return [Heading(text), Paragraph.of(text, Span(text, "strong"), Span(text, "quiet")), Grid(["Name"], [[text]])]


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_is_inert_in_bbcode(text):
    (part,) = write(everywhere(text), Format.BBCODE)
    assert re.findall(r"\[/?\w+\]", part) == re.findall(r"\[/?\w+\]", write(everywhere("x"), Format.BBCODE)[0])
    assert "8)" not in part.partition("[code]")[0]
    assert set(re.findall(r"<(\w+)", bbcode.render_html(part))) <= {"strong", "em", "u", "code", "br"}


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_is_inert_on_discord(text):
    (part,) = write(everywhere(text), Format.DISCORD)
    assert not re.search(r"@[\w&!]", part)
    assert part.count("```") == 2
    prose = re.sub(r"\\.", "", part.partition("```")[0])
    assert re.findall(r"[*_~|<#`]", prose) == list("__****__******")


@pytest.mark.parametrize("text", HOSTILE)
def test_users_text_is_inert_in_html(text):
    assert re.findall("<[^>]*>", write_html(everywhere(text))) == re.findall("<[^>]*>", write_html(everywhere("x")))


def test_an_address_is_no_link_on_discord_where_its_escapes_would_spoil_it():
    assert write([Paragraph.of("https://example.org/a_b")], Format.DISCORD) == [r"https\://example.org/a\_b"]


@pytest.mark.parametrize("form", LIMITS)
def test_one_long_paragraph_or_grid_is_split_too(form):
    document = [Paragraph.of(Span("*🐉" * 9_000, "strong")), Grid(["N"], [[f"row {n}"] for n in range(2_000)])]
    parts = write(document, form)
    assert all(len(part.encode("utf-16-le")) <= 2 * LIMITS[form] and closed(part, form) for part in parts)
    assert ("".join(parts).count("🐉"), "".join(parts).count("row")) == (9_000, 2_000)


def test_a_grid_lines_up_wide_letters_and_sets_figures_to_the_right():
    assert write([Grid(["Name", "HP"], [["龍王", "7"], ["Zoë", "100"]])], Format.TEXT) == [
        "Name   HP\n龍王    7\nZoë   100"
    ]
