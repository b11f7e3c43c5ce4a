"""What people write out of habit, from English, arithmetic or programming, and how a rulebook says the same.

A mend is only ever offered, and only if the mended line can be parsed.
"""

import re
from collections.abc import Iterator

_WHO = r"((?:the )?\w+(?:'s [A-Z][\w ]*?)?)"
_HABITS = [
    (re.compile(pattern, re.IGNORECASE if pattern.startswith("^") else 0), mend)
    for pattern, mend in (
        (r"(?<!\w)'([^']+)'(?!\w)", r'"\1"'),
        (r"(?<=[a-z])\.(?=[A-Z])", "'s "),
        (r"\b(target|foe|ally|attacker)s? (?=[A-Z])", r"\1's "),
        (r"\b([A-Z]\w*(?: [A-Z]\w*)*) of (?:the )?(target|foe|ally|attacker)\b", r"\2's \1"),
        (r"(?<=[\w)]) [xX] (?=[\w(])|(?<=\d)x(?=[\dA-Z])", " * "),
        (r"(?<=\d) ?(?=[A-Z][a-z])(?<!costs \d )", " * "),
        (r"(?<=, )(\d+) ?- ?(\d+)", r"\1 to \2"),
        (r"([<>!]) =", r"\1="),
        (r"an? (ally|foe|fighter) or a fallen \1", r"a standing or fallen \1"),
        (r"\(\)", ""),
        (r"(?:every|all) (ally|foe|fighter) (.+)", r"not any(each \1 where not (\1 \2))"),
        (r"(\w+) is (\d+) to (\d+)", r"\1 >= \2 and \1 <= \3"),
        (r"^(\w+) (?:is|am) (?:dead|killed)$", r"\1 dies"),
        (r"once (?:per|a|each) (?:combat|fight|battle)", "1 use"),
        (r"(\d+) times (?:per|a|each) (?:combat|fight|battle)", r"\1 uses"),
        (r" (?:until the end|for the rest) of (?:the )?(?:combat|fight|battle)", ""),
        (r"^(?:I )?(?:skip|lose|miss) (?:my|a) turn", "set Actions to 0"),
        (r"^(\w+) (?:skips|loses|misses) (?:their|a) (?:next )?turn", r"set \1's Actions to 0"),
        (r"(?<=\d)%(?! ?of)", ""),
        (r"&&", "and"),
        (r"\|\|", "or"),
        (r"(\w+) (?:is )?between (\w+) and (\w+)", r"\1 >= \2 and \1 <= \3"),
        (r"(\w+) (<=?) (\w+) (<=?) (\w+)", r"\1 \2 \3 and \3 \4 \5"),
        (r"(\d+) or (?:more|higher|above|better)\b", r">= \1"),
        (r"(\d+) or (?:less|fewer|lower|below|under)\b", r"<= \1"),
        (r"\bis ([<>]=?)", r"\1"),
        (r"(?:(?<== )|(?<=by )|(?<=if ))roll (?:an? |of )?(?=[\dd(])", ""),
        (r"^rolls? (?:an? )?(.+)", r"let result = \1"),
        (r"^let ([\w ]+?) (?:be|is|to) ", r"let \1 = "),
        (r"^(?:deals?|inflicts?) (.+) ((?-i:[a-z]+)) damage (?:to|on) (.+)", r'damage \3 by \1 as "\2"'),
        (r"^(?:deals?|inflicts?) (.+) ((?-i:[a-z]+)) damage$", r'damage target by \1 as "\2"'),
        (r"^(?:deals?|do|does|inflicts?) (.+) damage (?:to|on) (.+)", r"damage \2 by \1"),
        (r"^(?:deals?|do|does|inflicts?) (.+) damage$", r"damage target by \1"),
        (rf"^{_WHO} (?:takes?|suffers?) (.+) damage$", r"damage \1 by \2"),
        (r"^damage (?!.* by )(target|me|foe|attacker) (?:for )?(.+)", r"damage \1 by \2"),
        (r"^heal (?!.* by )(target|me|ally) (?:for )?(.+)", r"heal \1 by \2"),
        (rf"^{_WHO} loses? (\S+) (.+)", r"take \2 from \1's \3"),
        (rf"^{_WHO} gains? (\d\S*) (.+)", r"add \2 to \1's \3"),
        (r"^(?:lose|spend|pay) (\S+) (.+)", r"take \1 from \2"),
        (r"^(?:gain|regain|restore) (\S+) (.+)", r"add \1 to \2"),
        (r"^(?:subtract|deduct|remove) (\d.*) from", r"take \1 from"),
        (r"^(?:increase|raise) (.+) by (.+)", r"add \2 to \1"),
        (r"^(?:decrease|reduce|lower) (.+) by (.+)", r"take \2 from \1"),
        (r"^([a-z][\w ]*?):? ?\+?(-?(?<=[+-])\d+)$", r"adds \2 to \1"),
        (r"^\+?(-?(?<=[+-])\d+) (?:to )?([a-z][\w ]*)$", r"adds \1 to \2"),
        (r"^(.+?) ?\+= ?(.+)", r"add \2 to \1"),
        (r"^(.+?) ?-= ?(.+)", r"take \2 from \1"),
        (r"\A([a-z][a-z\d_ ]*?) ?= ?(?!=)", r"let \1 = "),
        (r"^([\w' ]+?) ?= ?(?!=)", r"set \1 to "),
        (r"^(?:return) ", "answer "),
        (r"^(?:.* )?(?:draw|tie)$", "call a draw"),
        (r"^elif ", "otherwise if "),
        (r"^while ", "repeat while "),
        (r'^(?:say|print) (?!")(.+)', r'say "\1"'),
        (r"^(action|manner|tactic|example) (?!\")([a-z ]+?)(?= an? |,|$)", r'\1 "\2"'),
        (r"^(?:health|hp|hit points) ?[:=]? ?", "health "),
        (r"^(?:initiative|turn order|order)(?: by| is|:)? (?!at |in |all )", "order by "),
        (r"^(pool [\w ]+)[,:] (\d+)$", r"\1, up to \2"),
        (r"^((?:stat|pool|note) [\w ]+): ", r"\1, "),
    )
]


def mended(text: str, left: str) -> Iterator[str]:
    """Lines that may have been meant. `left` is the part of this one that could not be read."""
    all_mended = text
    for pattern, mend in _HABITS:
        if (alone := pattern.sub(mend, text)) != text:
            yield alone
        if (all_mended := pattern.sub(mend, all_mended)) != alone:
            yield all_mended
    if read := text[: len(text) - len(left)].rstrip():
        yield f"{read}, {left}"
        yield f"{read} {left[:1].upper()}{left[1:]}"
