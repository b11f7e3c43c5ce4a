"""What can be named at one place in a rulebook, and the checking of a rule when it is used there."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from overseer.engine.sums import NO_PURPOSE
from overseer.language.checking.names import NO_ANSWER, Names, Routine, Rule, Typed, type_of
from overseer.language.faults import Mistake
from overseer.language.limits import MAX_CALL_DEPTH, MAX_SIZE
from overseer.language.tree import BLANKS, ME, THIS, Call, Constant, Local, Procedure, Value, parts
from overseer.text.phrasing import counted, listed

_KEYWORDS = ("me", "my", "i", "yes", "no", "not", "nobody", "nothing", "round", "with", "ruling", "each", "the", "d")


@dataclass
class Scope:
    """`known` has the names in lower case: those made by `let`, and those such as `target` that come with the place.

    owner: whose a bare name is.
    attacker: whom damage comes from.
    roller: who throws dice here, if not the owner.
    doubt: the chooser, as written, under whose options a bare name could be taken for theirs.
    option: the first slot of the option that these lines are under, and `stake` what its success is called.
    kind: the kind of entry whose lines these are.
    purpose: what dice are thrown for.
    calm: what these lines are called, if they may not roll dice or change anything.
    """

    names: Names
    routine: Routine = field(default_factory=Routine)
    known: dict[str, Typed] = field(default_factory=dict)
    slots: int = THIS + 1
    owner: Value = field(default_factory=lambda: Local(ME))
    attacker: Value = field(default_factory=lambda: Local(ME))
    roller: Value | None = None
    doubt: str = ""
    option: int | None = None
    stake: str = ""
    kind: str = ""
    purpose: str = NO_PURPOSE
    calm: str = ""
    in_example: bool = False

    def inner(self) -> "Scope":
        """For the lines under this one. The names that they make end with them."""
        return replace(self, known=dict(self.known))

    def of_entry(self, kind: str) -> "Scope":
        return replace(self, kind=kind, known={**self.known, kind: Typed(Local(THIS), type_of(kind))} if kind else {})

    def reserve(self, count: int = 1) -> int:
        first, self.slots = self.slots, self.slots + count
        self.names.book.slots = max(self.names.book.slots, self.slots)
        return first

    def bind(self, name: str, like: Typed) -> int:
        if name in _KEYWORDS:
            raise Mistake(f"“{name}” is one of the language's own words. Choose another name.")
        slot = self.reserve()
        self.known[name] = replace(like, node=Local(slot))
        self.routine.lets.add(name)
        return slot

    def act(self, what: str) -> None:
        if self.calm:
            raise Mistake(f"{what}, but {self.calm} is worked out again and again, so it can only look at numbers.")
        self.routine.deeds += 1

    def call(self, rule: Rule, holder: Value, arguments: Sequence[Typed] = (), this: Value | None = None) -> Typed:
        if len(arguments) != len(rule.parameters):
            wanted = f"{rule.title}({', '.join(rule.parameters)})" if rule.parameters else rule.title
            takes = counted(len(rule.parameters), "value")
            raise Mistake(f"{rule.title} takes {takes} in brackets, and is given {len(arguments)}. Write {wanted}.")
        arguments = rule.check_arguments(list(arguments))
        number, routine = checked(self.names, rule, arguments)
        if routine.deeds:
            self.act(f"{rule.title} rolls dice or changes something")
        self.routine.take_in(routine)
        if self.routine.depth > MAX_CALL_DEPTH:
            raise Mistake(f"Rules use rules here past the limit of {MAX_CALL_DEPTH} deep.")
        node = Call(number, (holder, this or Constant(None), *(argument.node for argument in arguments)))
        return replace(routine.answer, node=node) if routine.answer else Typed(node, NO_ANSWER)


def checked(names: Names, rule: Rule, arguments: Sequence[Typed] = ()) -> tuple[int, Routine]:
    """The rule's procedure for arguments of these types."""
    if rule in names.open_rules:
        circle = [each.title for each in names.open_rules[names.open_rules.index(rule) + 1 :]]
        through = f", through {listed(circle)}" if circle else ""
        raise Mistake(f"{rule.title} uses itself{through}, so it could go on for ever. Use “repeat” to go round again.")
    if len(names.open_rules) >= MAX_CALL_DEPTH:
        raise Mistake(f"Rules use rules here past the limit of {MAX_CALL_DEPTH} deep.")
    types = tuple(argument.type for argument in arguments)
    if types not in rule.checked:
        rule.checked[types] = None
        names.open_rules.append(rule)
        with names.faults.at(rule.line):
            rule.checked[types] = _procedure(names, rule, arguments)
        names.open_rules.pop()
    if made := rule.checked[types]:
        return made
    raise Mistake


def _procedure(names: Names, rule: Rule, arguments: Sequence[Typed]) -> tuple[int, Routine]:
    if names.size > MAX_SIZE:
        raise Mistake(f"The rulebook is past the limit of {MAX_SIZE:,} parts.")
    scope = Scope(names, Routine(may_answer=True), purpose=rule.title).of_entry(rule.kind)
    for name, argument in zip(rule.parameters, arguments, strict=True):
        scope.bind(name, replace(argument, span=None, words=argument.words if argument.ranked else ()))
    mistakes = names.faults.mistakes
    body, answer = rule.build(scope), scope.routine.answer
    names.size += sum(1 for _ in parts(body))
    if names.faults.mistakes > mistakes and not answer:
        raise Mistake  # Its answer may be in a line that is wrong, so nothing can be said of its uses.
    names.book.procedures.append(Procedure(body, BLANKS.get(answer.type) if answer else None))
    return len(names.book.procedures) - 1, scope.routine
