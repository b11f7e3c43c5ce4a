"""Building a sheet one answer at a time, from any game's form."""

from collections.abc import Mapping

from overseer.engine import Label, Sheet, Takes
from overseer.engine.explanations import summary_of
from overseer.engine.sheet.form import NAME
from overseer.referee.play.admission import Checked, SheetText
from overseer.refusal import Refusal
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import listed, shortened
from overseer.text.words import one_line

OTHER_LINES = "other-lines"
"""The key of whatever else a sheet says. No label's can be this."""


class Builder:
    """`answers` are any that have been given already, by their labels' keys."""

    def __init__(self, rules: Rules, answers: Mapping[str, str] | None = None) -> None:
        self.rules = rules
        self.labels = [
            label for label in rules.game.form.labels if label is NAME or label.takes is Takes.STAT or label.hint
        ]
        self.answers = {label: one_line(answers.get(label.key, "")) for label in self.labels} if answers else {}
        self.other_lines = answers.get(OTHER_LINES, "").strip() if answers else ""

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [_written(self.answers), self.other_lines]))

    def checked(self) -> Checked:
        return self.rules.check(SheetText(self.text))

    def answers_in(self, sheet: Sheet) -> dict[str, str]:
        """For a sheet to be taken up again. Totals are left out, since they would not follow a change."""
        answers, others = {label.key: "" for label in self.labels}, []
        for line in sheet.printed().splitlines():
            title, _, value = line.partition(": ")
            label = next((each for each in sheet.form.labels if each.title == title), None)
            if label and answers.get(label.key) == "":
                answers[label.key] = value
            elif line and not (label and label.takes is Takes.TOTAL and not sheet.npc):
                others.append(line)
        return answers | {OTHER_LINES: "\n".join(others)}

    def choices(self, label: Label) -> dict[str, str]:
        """The entries that a label takes, from the catalogue or the rulebook, each with a line about it."""
        game, catalogue = self.rules.game, self.rules.rulebook.catalogue
        entries = (entry for kind in game.entries if kind.section == label.section for entry in catalogue.all(kind))
        written = {name: str(game._explanations[name]) for name in game._prices.get(label.key, ()) if not label.section}
        return {entry.name: summary_of(game, entry) or entry.about for entry in entries} | written

    def label_called(self, typed: str) -> Label:
        found = self.rules.game.form.find(typed)
        if len(found) != 1:
            raise Refusal(
                f"“{shortened(typed)}” is not a label. Choose {listed((each.title for each in self.labels), 'or')}."
            )
        return found[0]

    def answer(self, label: Label, typed: str, *, final: bool = False) -> None:
        """Take an answer, unless it adds a problem. A `final` one is taken anyway: one fix may need another."""
        answers = self.answers | {label: one_line(typed)}
        before = self.checked().sheet.problems
        sheet = self.rules.check(SheetText(_written(answers))).sheet
        if answers[label] and label.numeric and label.key not in sheet.numbers:
            raise Refusal(f"{label.title} takes one whole number.")
        if label is NAME and not sheet.name:
            raise Refusal("A character needs a name.")
        new = [problem for problem in sheet.problems if problem not in before]
        # A problem such as too few points in all changes its wording with each answer, and is no fault of this one.
        its_own = (
            len(sheet.problems) > len(before) or label is NAME or any(each.startswith(label.title) for each in new)
        )
        if new and its_own and not final:
            raise Refusal(" ".join(new))
        self.answers = answers


def _written(answers: dict[Label, str]) -> str:
    return "\n".join(f"{label.title}: {answer}" for label, answer in answers.items() if answer)
