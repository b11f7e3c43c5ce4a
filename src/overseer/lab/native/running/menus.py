"""Options as orders: the forms that they take for a fighter, and the parts that each is made of."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property, reduce
from typing import Any, NamedTuple

from msgspec import Struct

from overseer.engine import PASS
from overseer.lab.native.running import fields, holdings
from overseer.lab.native.running.cells import COUNT, KIND
from overseer.lab.native.running.numbers import total
from overseer.lab.native.running.scene import Frame, Scene
from overseer.lab.native.writing.arithmetic import least, pick, same, some
from overseer.lab.native.writing.lists import Few, member_at
from overseer.lab.native.writing.lookups import tabulated
from overseer.lab.native.writing.values import Flag, Number, Symbol, domain_of
from overseer.language.book import AIM
from overseer.language.running.lists import NONE
from overseer.language.tree import Aim, Option, Value
from overseer.text.words import MAX_NUMBER, fold


class Use(Struct, frozen=True):
    """What an order is aimed at, and whether the entry that it names is `written` in the rulebook."""

    aim: Aim | None = None
    is_written: bool = False


class Form(Struct, frozen=True, cache_hash=True):
    """An order, but for its targets and its amount. Each has code of its own."""

    word: str
    thing: str = ""
    manner: str = ""
    use: Use = Use()

    @property
    def aim(self) -> Aim | None:
        """None if it names no target."""
        return self.use.aim if self.use.aim and self.use.aim.is_named else None


PASSING = Form(PASS.word)


class Choice(NamedTuple):
    """As an `Action`. Any of the `others` may be nobody."""

    form: Symbol
    target: Symbol = None
    amount: Number = 0
    others: tuple[Symbol, ...] = ()


class Part(NamedTuple):
    """An order is its option, and perhaps a manner and an entry. Each has limits of its own, kept under its `name`."""

    name: str
    option: Option
    frame: Frame


class Menu:
    """Some options put to one fighter. `frame` is that of the lines which they are in."""

    def __init__(self, scene: Scene, options: Sequence[Option], chooser: Symbol, frame: Frame) -> None:
        self.scene, self.code, self.chooser, self.frame = scene, scene.code, chooser, frame
        self.options = {fold(word): (word, option) for option in options for word in option.words}
        self.may_pass = options is scene.book.actions

    @cached_property
    def forms(self) -> list[Form]:
        """All that may be open, as they are listed. But the order of entries is for `place_of` to say."""
        forms = [
            Form(word, thing, manner, use)
            for word, (_, option) in self.options.items()
            for thing in self._things(option)
            for use in self._uses(option, thing)
            for manner in ("", *option.manners)
        ]
        return [*forms, PASSING] if self.may_pass else forms

    def option(self, form: Form) -> Option:
        return self.options[form.word][1]

    def spelled(self, form: Form) -> str:
        """Its word, as the rulebook has it."""
        return form.word if form == PASSING else self.options[form.word][0]

    def is_free(self, form: Form) -> bool:
        return form != PASSING and self.scene.setting.rules.verbs[form.word].free

    def costs(self, form: Form, title: str) -> bool:
        return any(cost.title == title for _, option in self.options_in(form) for cost in option.costs)

    def has(self, form: Form) -> Flag:
        """Whether the chooser has its entry, and that is used as the form has it."""
        option = self.option(form)
        if not option.kind:
            return True
        has_one = option.any_entry or some(is_in for _, is_in in self._copies(option, form.thing).candidates)
        return has_one & same(self._use(option, form.thing), form.use)

    def place_of(self, form: Form) -> tuple[Number, ...]:
        """Where its entry comes, among those of the same word."""
        option = self.option(form)
        rank = -total(self.scene, self.worked_out(option.rank, Choice(form))) if option.rank else 0
        if option.any_entry or not option.kind:
            return rank, self._things(option).index(form.thing)
        copies = self._copies(option, form.thing).candidates
        if len(copies) == 1:
            return rank, holdings.place_of(self.scene, copies[0][0])
        places = (pick(is_in, holdings.place_of(self.scene, copy), MAX_NUMBER) for copy, is_in in copies)
        return rank, reduce(least, places, MAX_NUMBER)

    def worked_out(self, node: Value, choice: Choice) -> Any:
        """Something from an option's first line, as it is for this order."""
        with self.parts(choice):
            return self.scene.value(node, self.frame)

    def options_in(self, form: Form) -> list[tuple[str, Option]]:
        """Its manner, its own option and its entry's use, each with the name under which its limits are kept."""
        book, own = self.scene.book, self.option(form)
        manner = [(form.manner, book.manners[form.manner])] if form.manner else []
        use = [(form.thing, book.entries[form.thing].use)] if form.use.is_written and own.entry_runs != "never" else []
        return [*manner, (f"{form.word} {form.thing}" if own.free and form.thing else form.word, own), *use]

    @contextmanager
    def parts(self, choice: Choice, target: Symbol = None) -> Iterator[list[Part]]:
        """With the order written into each one's frame. Where it has no target, that is the chooser."""
        form, chooser, (word, own) = choice.form, self.chooser, self.options[choice.form.word]
        entry = self._held(own, form.thing) if form.thing else None
        everyone = (chooser,) if choice.target is None else (choice.target, *choice.others)
        aimed = everyone[0] if target is None else target
        with ExitStack() as frames:
            parts = []
            for name, option in self.options_in(form):
                frame = self.frame if option is own else frames.enter_context(self.scene.frame(chooser, entry))
                frame.fill(option.slot, (chooser, word, form.manner or "none", entry, choice.amount, aimed, everyone))
                parts.append(Part(name, option, frame))
            yield parts

    def _things(self, option: Option) -> list[str]:
        """An entry with no lines of its own can be used only by an action that has some."""
        scene, book = self.scene, self.scene.book
        if not option.kind:
            return [""]
        if option.any_entry:
            names = [name for name, entry in book.entries.items() if book.is_a(entry.kind, option.kind)]
        else:
            held = holdings.possible(scene, self.chooser, lambda _, kind: book.is_a(kind, option.kind))
            names = list(dict.fromkeys(held.values()))
        return [name for name in names if option.body or (name in book.entries and book.entries[name].use.body)]

    def _alike(self, option: Option, thing: str) -> Few:
        is_a = self.scene.book.is_a
        return holdings.candidates(
            self.scene, self.chooser, lambda name, kind: name == thing and is_a(kind, option.kind)
        )

    def _copies(self, option: Option, thing: str) -> Few:
        alike = self._alike(option, thing).candidates
        return Few(tuple((copy, is_in & (self.scene.read(COUNT, copy) > 0)) for copy, is_in in alike))

    def _held(self, option: Option, thing: str) -> Symbol:
        """The chooser's first entry of that name and of the option's kind."""
        scene, first = self.scene, holdings.named(self.chooser, thing)
        if not scene.setting.has_two_called(thing):
            return first
        fits = tabulated(lambda kind: not kind or scene.book.is_a(kind, option.kind), scene.read(KIND, first))
        return pick(fits, first, member_at(self.code, holdings.in_order(scene, self._alike(option, thing)), 0, first))

    def _use(self, option: Option, thing: str) -> Symbol:
        def use(is_stated: bool, stated: str, written: str | None) -> Use:
            own = self.scene.book.entries[written].use if written else option
            return Use(Aim(stated) if is_stated and stated != NONE else option.aim_with(own), bool(written))

        if not thing:
            return use(False, "", None)
        scene, held = self.scene, self._held(option, thing)
        stated = fields.is_stated(scene, held, AIM, ""), fields.read(scene, held, AIM, "")
        return tabulated(use, *stated, holdings.written(scene, held))

    def _uses(self, option: Option, thing: str) -> Sequence[Use]:
        with self.code.aside():
            return domain_of(self._use(option, thing))
