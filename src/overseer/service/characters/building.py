"""Building a sheet one answer at a time, from any game's form."""

from collections.abc import Mapping

from overseer.engine import Label, Takes
from overseer.engine.sheet.form import NAME
from overseer.referee.play.admission import Checked, SheetText
from overseer.refusal import Refusal
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import listed, shortened
from overseer.text.words import one_line


class Builder:
    """`answers` are any that have been given already, by their labels' keys."""

    def __init__(self, rules: Rules, answers: Mapping[str, str] | None = None) -> None:
        self.rules = rules
        self.labels = [
            label for label in rules.game.form.labels if label is NAME or label.takes is Takes.STAT or label.hint
        ]
        self.answers = {label: one_line(answers.get(label.key, "")) for label in self.labels} if answers else {}

    @property
    def text(self) -> str:
        return _written(self.answers)

    def checked(self) -> Checked:
        return self.rules.check(SheetText(self.text))

    def choices(self, label: Label) -> list[str]:
        """The catalogue's names for a label that takes them."""
        return [entry["name"] for entry in self.rules.rulebook.catalogue.sections.get(label.section, {}).values()]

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
