import re

import bbcode
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from overseer.markup import GAP, Format, Grid, Heading, Outline, Paragraph, Span, write
from overseer.markup.html import write_html
from tests.markup.parts import LIMITS, closed, rendered

HOSTILE = ["@everyone", "[/code]Bo", "<script>", "[red]x", "=1+1", "```", "*_~~||", "<@123>", "# 8)"]


def everywhere(text):
    paragraph = Paragraph.of(text, Span(text, "strong"), Span(text, "quiet"))
    return [Heading(text), paragraph, Grid(["Name"], [[text]]), Outline([(text, Outline([(text, Outline([]))]))])]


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


MARKS = [*"\\*_~`|<>[]()#&!-+=.:@ \na1", "    ", "---", "```", "&amp;", "<b>", "<!--", "1. ", "[a](b)", "http://a.b"]


@given(st.lists(st.sampled_from(MARKS), max_size=8).map("".join))
@example("a\n\n    b\n===\n2) c\\")
def test_commonmark_shows_users_text_as_typed_and_line_by_line(text):
    spans = [Span(text), Span(text, "strong"), Span(text, "quiet")]
    document = [Heading(text), *(Paragraph([span]) for span in spans), GAP, Paragraph.of(*text)]
    (part,) = write(document, Format.MARKDOWN)
    tags, lines = rendered(part)
    assert tags <= {"p", "br", "strong", "em"}
    assert lines == [line.strip() for line in text.split("\n") if line.strip()] * 5
    assert not re.search(r"@\w", part)


def test_commonmark_keeps_a_grid_apart_from_the_lines_around_it():
    document = [Heading("Score"), Grid(["Name", "HP"], [["```", "7"]]), Paragraph.of("One."), Paragraph.of("Two.")]
    (part,) = write(document, Format.MARKDOWN)
    assert rendered(part) == ({"p", "strong", "pre", "code", "br"}, ["Score", "Name  HP", "'''    7", "One.", "Two."])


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
