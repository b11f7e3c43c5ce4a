"""A typed sheet as plain rows: no markup, bullets, ornaments or ruled lines."""

import re
from collections import Counter
from unicodedata import east_asian_width

from overseer.engine.sheet.form import Form
from overseer.engine.sheet.pairs import head_at, starts_with_digit
from overseer.engine.sheet.phrases import NEARBY
from overseer.text.patterns import regex
from overseer.text.unmarking import unmarked
from overseer.text.words import fold, printable

_TWINS = str.maketrans("［］（），；＝／│┃║｜︱┆┊¦", "[](),;=/||||||||") | str.maketrans(
    dict.fromkeys("【】「」『』〔〕〖〗⟦⟧《》〈〉꒰꒱", " ")
)
_ESCAPED = regex(r"\\(?:([\\*_~`|<>&\[\]()])|$)", re.MULTILINE)  # Markdown's escapes and line breaks.
_GAP_BEFORE_BULLET = regex(
    r"(?<!\s)\s*+(?:\[(?:list|[ou]l)(?:=\w+)?\]\s*+)?\[(?:\*|li)\]|(?<!\s)\s++(?<=\n)(?=[-*•] )", re.IGNORECASE
)
_CELL_ON_ITS_OWN_LINE = regex(r"^([^|\n]*+\|)\n(?=[^|\n]*+\|$)", re.MULTILINE)
_RULED = regex(r"[|:+=_\-─-╿ \t]+|sep=.")  # Excel's hint at a file's separator is no more than a rule.
_LETTER_AS_BULLET = regex(r"[a-z][.)]? |[IVXivx]{1,4}[.)] ")
_LONE_MARK = regex(r"(?<!\S)[^\x00-\x7f\u2010-\u201f…]{1,4} ")  # Not a dash or a quote.
_LONGEST_BULLET = 16
_MOST_LETTERS_IN_A_BULLET = 3
_PERCENT_SIGN = regex(r"(?<=\d) ?%(?! ?of\b)")


def plain_rows(form: Form, text: str) -> list[str]:
    text = _ESCAPED.sub(r"\1", printable(text)).replace(" || ", " | ")
    plain = "\n".join(row.translate(_TWINS).strip() for row in unmarked(_GAP_BEFORE_BULLET.sub("\n", text)))
    rows = [row for row in _CELL_ON_ITS_OWN_LINE.sub(r"\1 ", plain).split("\n") if not _RULED.fullmatch(row)]
    return [_without_percent_signs(form, _with_plain_marks(form, row)) for row in _without_odd_bullets(form, rows)]


def _without_percent_signs(form: Form, row: str) -> str:
    def plain(sign: re.Match[str]) -> str:
        before = row[max(sign.start() - 80, 0) : sign.start()].rstrip("0123456789+-:= ").split()
        labels = (label for count in (1, 2, 3) for label in form.find(" ".join(before[-count:])))
        return "" if any(label._may_be_a_percentage for label in labels) else sign[0]

    return _PERCENT_SIGN.sub(plain, row)


def _without_odd_bullets(form: Form, rows: list[str]) -> list[str]:
    """Players take bullets from any script, so one is known by its place: it opens several rows, or a label."""
    leads = list(map(_lead, rows))
    times = Counter(leads)

    def is_a_bullet(lead: str, row: str) -> bool:
        head = head_at(form, row, len(lead))
        return bool(head and head.labels and head.colon) or (times[lead] > 1 and lead != "a ")

    return [
        row.removeprefix(lead).removesuffix(f" {lead.strip()}") if lead and is_a_bullet(lead, row) else row
        for lead, row in zip(leads, rows, strict=True)
    ]


def _lead(row: str) -> str:
    """What stands before the row's first word in our own alphabet, if that could be a bullet."""
    if bullet := _LETTER_AS_BULLET.match(row):
        return bullet[0]
    for at, letter in enumerate(row[:_LONGEST_BULLET]):
        if letter.isdecimal() or letter in '|(["“':
            break
        if _is_ours(letter):
            return row[:at] if sum(map(str.isalpha, row[:at])) <= _MOST_LETTERS_IN_A_BULLET else ""
    return ""


def _with_plain_marks(form: Form, row: str) -> str:
    """A lone ornament is a colon in `Name ✦ Vex`, and a bar in `Vex ✦ STR 5`, but a name in `Name: 雪 STR 5`."""

    def plain(mark: re.Match[str]) -> str:
        if any(_is_ours(each) or each.isdecimal() for each in mark[0]) or sum(map(str.isalpha, mark[0])) > 1:
            return mark[0]
        before, head = row[max(0, mark.start() - NEARBY) : mark.start()], head_at(form, row, mark.end())
        opens_a_pair = head and head.labels and (head.colon or starts_with_digit(row, head.end))
        if form.find(before.rstrip(": ")):
            return mark[0] if opens_a_pair or ":" in before else ": "
        may_be_a_name = not before and east_asian_width(mark[0][0]) == "W" and mark[0][0].isalpha()
        if not opens_a_pair or may_be_a_name or not row[mark.end()].isalpha():
            return mark[0]
        return "| " if before else ""

    return _LONE_MARK.sub(plain, row)


def _is_ours(letter: str) -> bool:
    return letter.isalpha() and fold(letter).isascii()
