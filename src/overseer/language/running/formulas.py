"""A catalogue's formula, such as `2d6 + 2 * mental_power`, as a value of the rulebook's that holds dice."""

from overseer.dice import Formula
from overseer.engine import Refusal
from overseer.language.book import Book
from overseer.language.tree import ME, Apply, Constant, Local, Value


def expanded(book: Book, text: str, source: str) -> Value:
    """It is worked out for whoever holds the entry, which is called `source`. Each term is named for the reply."""
    formula, terms = Formula.read(text), list[Value]()
    for times, part in formula.terms:
        if part is None:
            terms.append(_called(Constant(times), f"for {source}"))
        elif isinstance(part, str):
            title = part.replace("_", " ").title() if part != "rank" else part
            if part not in book.named:
                raise Refusal(f"The catalogue's {source} uses {title}, which this rulebook lacks.")
            label = title if abs(times) == 1 else f"for {abs(times)} × {title}"
            terms.append(_called(Apply("*", (book.named[part], Constant(times))), label))
    dice = Apply("written", (Constant(str(formula.dice[0])),)) if formula.dice else Constant(None)
    return Apply("plus", (dice, Apply("+", tuple(terms))))


def _called(number: Value, label: str) -> Value:
    return Apply("called", (number, Constant(label), Local(ME)))
