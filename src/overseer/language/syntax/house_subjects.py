"""What a line at the margin is about, so that house rules can pick it out."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property

from overseer.language.syntax import forms
from overseer.language.syntax.outline import Line
from overseer.language.syntax.titles import HEALTH_NAMES
from overseer.text.patterns import regex
from overseer.text.words import fold

_VALUES = ("stat", "pool", "note", "number", "rule", "table", "grid")
_TITLED = (*_VALUES, "ruling", "character", "kind")
_QUOTED = ("action", "manner", "tactic", "example")
_EVENTS = ("when", "before", "after", "once")
_MAY_BE_SEVERAL = ("about", "beaten", "dead", "require", "event", "example")
_SPELLED_OUT = {"beaten": "beaten when", "dead": "dead when", "duels": "duels only", "no": "no passing", "event": ""}

_OPENING = regex(r"(\w*)\s*(.*?)[:.;]*")
_TITLE = regex(r'[^,=(:"]*')
_STATS = regex(r'[^,=(:"]*(?:, *[A-Z][^\d,:"]*(?=,|$))*')
_WORDS = regex(r'"[^"]*"(?:\s+or\s+"[^"]*")*')
_ABOUT = regex(r', *about *".*', re.IGNORECASE)
_ORDER = regex(r'"([^"]*)"\s*(.*?)(?:\s+(?:\d|with\b|when\b).*)?')


@dataclass(frozen=True)
class Subject:
    """`form` is the line's first word. `names` tell it from others of its form, each under its folded self."""

    form: str
    names: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        if self.form == "points" and self.names:
            return f"points among {', '.join(self.names.values())}"
        names = (
            " or ".join(f'"{name}"' for name in self.names.values())
            if self.is_quoted
            else ", ".join(self.names.values())
        )
        return f"{_SPELLED_OUT.get(self.form, self.form)} {names}".strip()

    @cached_property
    def family(self) -> str:
        """Whatever gives a value can take the place of another that does, as a stat can of a number."""
        return "value" if self.form in _VALUES else self.form

    @cached_property
    def is_an_entry(self) -> bool:
        return self.form not in (*forms.DECLARATIONS, "event", "")

    @cached_property
    def is_quoted(self) -> bool:
        return self.form in _QUOTED

    @cached_property
    def is_named(self) -> bool:
        return self.form in (*_TITLED, *_QUOTED) or self.is_an_entry

    def repeats(self, other: "Subject") -> bool:
        if self.family != other.family or self.form in _MAY_BE_SEVERAL:
            return False
        return self.shares_a_name_with(other) if self.is_named else self.names.keys() == other.names.keys()

    def clashes_with(self, other: "Subject") -> bool:
        """Values, entries and characters draw on one stock of names."""
        return self.shares_a_name_with(other) and all(
            each.is_an_entry or each.form in (*_VALUES, "character") for each in (self, other)
        )

    def shares_a_name_with(self, other: "Subject") -> bool:
        return not self.names.keys().isdisjoint(other.names)

    def is_named_by(self, order: Line) -> bool:
        """Whether a tactic's line needs this action or entry."""
        found = _ORDER.fullmatch(order.text)
        if found is None or not (self.form == "action" or self.is_an_entry):
            return False
        return fold(found[1 if self.form == "action" else 2]) in self.names


def subject_of(line: Line) -> Subject:
    form, rest = _opening(line)
    names: list[str] = []
    if form in _EVENTS:
        form, names = "event", [f"{form} {_ABOUT.sub('', rest)}"]
    elif form in _QUOTED:
        names = re.findall('"([^"]*)"', _start(_WORDS, rest)) or [_start(_TITLE, rest)]
    elif form == "stat":
        names = _start(_STATS, rest).split(",")
    elif form == "points":
        names = re.split(r",|\band\b", rest.partition("among ")[2])
    elif form == "require":
        names = [re.split(r',\s*(?:or\s*)?"', rest)[0]]
    elif form in _TITLED or form not in forms.DECLARATIONS:
        names = [_start(_TITLE, rest)]
    found = {fold(name): name.strip() for name in names if name.strip()}
    if form == "hp" or (form == "stat" and found and found.keys() <= set(map(fold, HEALTH_NAMES))):
        return Subject("health")
    return Subject(form, found)


def around(line: Line, subject: Subject) -> tuple[Line | None, Line | None]:
    """What is left, before the subject and after it, of a line that declares several stats or words for an action."""
    old, (form, rest) = subject_of(line), _opening(line)
    left = [name for key, name in old.names.items() if key not in subject.names]
    if left and old.form == "action":
        words = " or ".join(f'"{word}"' for word in left)
        return replace(line, text=f"action {words}{rest.removeprefix(_start(_WORDS, rest))}"), None
    if old.form != "stat":
        return None, None

    def declaring(names: list[str]) -> Line | None:
        return (
            replace(line, text=f"{form} {', '.join(names)}{rest.removeprefix(_start(_STATS, rest))}") if names else None
        )

    at = next(at for at, key in enumerate(old.names) if key in subject.names)
    return declaring(left[:at]), declaring(left[at:])


def _opening(line: Line) -> tuple[str, str]:
    found = _OPENING.fullmatch(line.text)
    assert found
    return "stat" if found[1].lower() == "stats" else found[1].lower(), found[2]


def _start(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return found[0] if found else ""
