"""House rules, merged into the outline of their rulebook before anything is checked."""

import re
from dataclasses import replace
from textwrap import dedent

from overseer.language.faults import Faults, Mistake, mend
from overseer.language.syntax.house_files import is_one_title, parts_of, title_of
from overseer.language.syntax.house_subjects import Subject, around, subject_of
from overseer.language.syntax.outline import Line, outline
from overseer.text.patterns import regex
from overseer.text.phrasing import listed, shortened, with_article
from overseer.text.words import fold

MAX_HOUSE_RULES = 500

_CHANGE = regex(r"(replace|remove)\b[\s:]*(?:the\s+)?(.*)", re.IGNORECASE)


def merged_outline(text: str, faults: Faults) -> list[Line]:
    """The lines that are in force. A rulebook's examples are of the game without house rules, so they are left out."""
    rulebook, *parts = parts_of(text)
    lines, title = outline(rulebook.text, faults), title_of(rulebook.text)
    for stray in [line for line in lines if line.text.lower().startswith("replace ")]:
        heading = f"house rules for {title or 'Kowsauni'}"
        faults.error(f"Only house rules can replace something. They start with a line such as: {heading}", stray.number)
        lines.remove(stray)
    if not parts:
        return lines
    merger = _Merger([line for line in lines if subject_of(line).form != "example"])
    count = 0
    for part in parts:
        if part.game and title and not is_one_title(part.game, title):
            faults.error(f"These house rules are for {shortened(part.game)}, and the game is {title}.", part.after)
            continue
        for line in outline(dedent(part.text), faults, part.after + 1):
            if (count := count + 1) > MAX_HOUSE_RULES:
                faults.error(f"House rules are past the limit of {MAX_HOUSE_RULES} lines at the margin.", line.number)
                return merger.lines
            with faults.at(line.number):
                merger.take(line, part.after)
    return merger.lines


class _Merger:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self._subjects: dict[str, Subject] = {}

    def take(self, line: Line, heading: int) -> None:
        """`heading` is the line under which these house rules start."""
        change = _CHANGE.fullmatch(line.text)
        verb, line = (change[1].lower(), replace(line, text=change[2])) if change else ("", line)
        subject = self._subject(line)
        if subject.form == "game":
            raise Mistake(
                "House rules cannot name a game of their own. Take this line out or, if this is a whole rulebook, "
                "give it as the game."
            )
        if not verb:
            self._add(line, subject, heading)
        elif not subject.form:
            raise Mistake(f'Say what to {verb} on this same line, as in: {verb} action "attack"')
        elif other := self._namesake(subject):
            raise Mistake(f"That is {with_article(other.form)}. Start the line like this: {verb} {other}")
        elif verb == "replace":
            self._replace(line, subject)
        else:
            self._remove(line, subject)

    def _subject(self, line: Line) -> Subject:
        if line.text not in self._subjects:
            self._subjects[line.text] = subject_of(line)
        return self._subjects[line.text]

    def _add(self, line: Line, subject: Subject, heading: int) -> None:
        """Two of a name in one file are left for the checker to find."""
        earlier = [old for old in self.lines if old.number < heading]
        if old := next((old for old in earlier if subject.repeats(self._subject(old))), None):
            if subject.form == "kind" and line.below:  # These are further fields.
                old.below = [*old.below, *line.below]
                return
            self._put(line, subject, [old])
            advice = ", or give this one another name" if subject.is_named else ""
            raise Mistake(
                f"The game has “{shortened(str(subject), 80)}” already, on line {old.number}. "
                f"To change it, start this line with “replace”{advice}."
            )
        if self._lacks_its_first_word(subject) and (other := self._namesake(subject)):
            raise Mistake(f"The game has that already. To change it, start the line like this: replace {other}")
        if old := next((old for old in earlier if subject.clashes_with(self._subject(old))), None):
            raise Mistake(f"That name is declared on line {old.number} already. Give this one another name.")
        self.lines.append(line)

    def _lacks_its_first_word(self, subject: Subject) -> bool:
        """Such a line looks like an entry, but of no kind that there is."""
        kinds = {name for each in map(self._subject, self.lines) if each.form == "kind" for name in each.names}
        return subject.is_an_entry and subject.form not in (*kinds, "status")

    def _replace(self, line: Line, subject: Subject) -> None:
        try:
            self._keep_as_usual(line, subject)
            self._put(line, subject, self._meant(subject, "replace"))
        except Mistake:
            self.lines.append(line)  # So that the lines which use it are not wrong too.
            if not self._may_be_in_a_catalogue(subject):
                raise

    def _keep_as_usual(self, new: Line, subject: Subject) -> None:
        """A rule that is replaced lives on as “Usual …”, if its replacement asks for it so."""
        if subject.form != "rule" or len(subject.names) != 1:
            return
        title = re.escape(*subject.names.values())
        usual = re.compile(rf"\b(?:usual )+{title}\b", re.IGNORECASE)
        if not any(usual.search(line.text) for line in (new, *new.everything_below())):
            return
        self.lines = [_reworded(line, usual, r"Usual \g<0>") for line in self.lines]  # Earlier house rules' own.
        for old in self._meant(subject, "replace"):
            text, is_a_rule = re.subn(rf"(?i)^(rule|table|grid)\s+(?={title})", r"\1 Usual ", old.text)
            if is_a_rule:
                self.lines.append(replace(old, text=text))

    def _remove(self, line: Line, subject: Subject) -> None:
        if line.below:
            raise Mistake("Nothing goes under “remove”. To give it other lines, write “replace” instead.")
        self._put(None, subject, self._meant(subject, "remove"))
        self._forget_in_tactics(subject)

    def _meant(self, subject: Subject, verb: str) -> list[Line]:
        """The lines that are to go."""
        alike = [line for line in self.lines if self._subject(line).family == subject.family]
        sharing = [line for line in alike if subject.shares_a_name_with(self._subject(line))]
        if subject.is_named:
            known = {name for line in sharing for name in self._subject(line).names}
            missing = [name for key, name in subject.names.items() if key not in known]
            if sharing and not (missing and verb == "remove"):
                return sharing
            raise Mistake(self._lacking(subject, missing, alike, verb))
        same = [line for line in sharing if self._subject(line).names.keys() == subject.names.keys()]
        if not subject.names or (len(alike) == 1 and verb == "replace" and subject.form != "event"):
            same = alike
        if found := same or (sharing if len(sharing) == 1 else []):
            return found
        raise Mistake(self._lacking(subject, list(subject.names.values()), sharing or alike, verb))

    def _lacking(self, subject: Subject, missing: list[str], alike: list[Line], verb: str) -> str:
        otherwise = "To add it, leave out “replace”." if verb == "replace" else "Take this line out."
        if subject.is_named and not missing:
            return f"Say which {subject.form} to {verb}."
        if self._may_be_in_a_catalogue(subject):
            otherwise = "An entry of the catalogue can be replaced, but not removed."
        lacks = f"The game has no “{shortened(str(subject), 80)}” to {verb}."
        if not alike:
            return f"{lacks} {otherwise}"
        if subject.is_named:
            known = [name for line in alike for name in self._subject(line).names.values()]
            return f"{lacks} {mend(missing[0], known, otherwise)}"
        return f"{lacks} It has {listed(f'“{shortened(line.text, 80)}”' for line in alike[:8])}. {otherwise}"

    def _namesake(self, subject: Subject) -> Subject | None:
        """What was meant, if the word before a name is wrong or is left out."""
        if not subject.is_named or any(subject.repeats(self._subject(line)) for line in self.lines):
            return None
        spellings = (fold(str(subject)).rstrip(" 0123456789"), *subject.names)
        others = [other for other in map(self._subject, self.lines) if other.is_named and other.form != "example"]
        found = (
            Subject(each.form, {key: each.names[key]}) for key in spellings for each in others if key in each.names
        )
        return next((other for other in found if other.is_quoted == subject.is_quoted), None)

    def _may_be_in_a_catalogue(self, subject: Subject) -> bool:
        return (
            subject.is_an_entry
            and bool(subject.names)
            and any(line.text.lower().startswith("sheets as in") for line in self.lines)
        )

    def _put(self, new: Line | None, subject: Subject, old: list[Line]) -> None:
        """The new line takes the first old one's place. An old line that declares other names too keeps those."""
        going, lines = set(map(id, old)), []
        for line in self.lines:
            if id(line) in going:
                before, after = around(line, subject)
                lines += [before, new if line is old[0] else None, after]
            else:
                lines.append(line)
        self.lines = list(filter(None, lines))

    def _forget_in_tactics(self, removed: Subject) -> None:
        for tactic in [line for line in self.lines if line.below and self._subject(line).form == "tactic"]:
            tactic.below = [order for order in tactic.below if not removed.is_named_by(order)]
            if not tactic.below:
                self.lines.remove(tactic)


def _reworded(line: Line, old: re.Pattern[str], new: str) -> Line:
    return Line(line.number, old.sub(new, line.text), [_reworded(each, old, new) for each in line.below])
