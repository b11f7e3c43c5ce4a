"""A rulebook's blank sheet."""

import re
from dataclasses import replace

from overseer.engine import Form, Label, Takes
from overseer.engine.sheet.form import DICE_VALUE
from overseer.language.book import Book, Variable
from overseer.language.tree import DICE, FLAG, NUMBER, Constant
from overseer.text.phrasing import listed, shortened
from overseer.text.words import MAX_NUMBER, key_of

_MOST_OF_A_SCORE = 20  # A stat that cannot be so much is not a percentage.


def form_of(book: Book) -> Form:
    on_sheets = (each for each in book.variables.values() if each.role in ("stat", "list", "pool"))
    labels = [_explained(_label(book, each), each) for each in on_sheets]
    labels += [Label(title, Takes.TOTAL) for title in book.numbers]
    if health := book.health:
        takes, hint = (Takes.TOTAL, "") if health.most else (Takes.STAT, _span(health))
        labels.append(Label(health.title, takes, health.also, hint, pool=True))
    return Form(*labels)


def prices_of(book: Book) -> dict[str, dict[str, int | None]]:
    """By the key of each label that takes entries. One that comes out of a budget costs 1, unless it says otherwise."""
    bought = {key for budget in book.budgets for key in budget.among}
    return {
        key_on_sheets(stat): {
            name: 1 if entry.price is None and stat.key in bought else entry.price
            for name, entry in book.entries.items()
            if book.is_a(entry.kind, stat.kind)
        }
        for stat in book.variables.values()
        if stat.kind and stat.role in ("stat", "list")
    }


def key_on_sheets(variable: Variable) -> str:
    return key_of(variable.title)


def _explained(label: Label, variable: Variable) -> Label:
    return replace(label, hint=f"{variable.about} {label.hint}".strip()) if variable.about and label.hint else label


def _label(book: Book, variable: Variable) -> Label:
    title, also = variable.title, variable.also
    if variable.role == "pool":
        return Label(title, Takes.TOTAL, also, pool=True)
    if variable.kind:
        names = [name for name, entry in book.entries.items() if entry.kind == variable.kind]
        hint = "Make up your own." if book.kinds[variable.kind].invented else f"Choose from {listed(names)}."
        if isinstance(variable.most, Constant):
            hint = f"Up to {variable.most.value}. {hint}"
        return Label(title, Takes.LIST if variable.role == "list" else Takes.TEXT, also, shortened(hint, 300))
    if variable.type == NUMBER:
        stat = Label(
            title, Takes.STAT, also, _span(variable), _may_be_a_percentage=variable.highest >= _MOST_OF_A_SCORE
        )
        return Label(title, Takes.NUMBER, also) if variable.awarded else stat
    if variable.type == FLAG:
        return Label(title, Takes.FLAG, also, "It is yes or no.")
    what = "dice, such as d8" if variable.type == DICE else listed(variable.choices, "or")
    values = DICE_VALUE if variable.type == DICE else "|".join(map(re.escape, variable.choices))
    return Label(title, Takes.TEXT, also, f"It is {what}.", _values=values)


def _span(stat: Variable) -> str:
    return f"It is {stat.lowest} {f'to {stat.highest}' if stat.highest < MAX_NUMBER else 'or more'}."
