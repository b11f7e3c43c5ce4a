"""What a name stands for where it is used: bare, in lower case, or after a possessive."""

from collections.abc import Mapping, Sequence

from overseer.language.book import AIM, Entry, Variable
from overseer.language.checking.arithmetic import as_number
from overseer.language.checking.names import Meaning, Ready, Rule, Typed, type_of
from overseer.language.checking.scope import Scope
from overseer.language.faults import Mistake, mend
from overseer.language.tree import (
    BLANKS,
    DICE,
    FIGHTER,
    FLAG,
    ME,
    NUMBER,
    WORD,
    Apply,
    Constant,
    Each,
    Gather,
    Local,
    Match,
    Read,
    Row,
    Stated,
    Value,
)
from overseer.text.words import MAX_NUMBER, fold

_WHERE_IT_IS_KNOWN = {
    "target": 'Give the action one, as in: action "attack" a foe',
    "amount": 'Give the action one, as in: action "blast" an amount of Mana. A “require” cannot use it.',
    "harm": "It is known under a “damage” line, and under an event of damage, which is run for every blow.",
    "attacker": "It is known under an event of damage. In an action, the attacker is “me”.",
    "enemy": "Write “target” for the one aimed at, or “for each foe” above this line.",
    **dict.fromkeys(
        ("everyone", "everybody", "all"),
        "An event is run for each fighter, so write “my” there. Elsewhere, put “for each fighter” above this line.",
    ),
    "ally": "Write “for each ally” above this line.",
}


def in_lower_case(scope: Scope, word: str, arguments: Sequence[Typed] = ()) -> Typed:
    if word in scope.known:
        scope.routine.used.add(word)
        return scope.known[word]
    if word == "foe":
        if "fighter" in scope.known and scope.owner == Local(ME):
            scope.names.faults.warn("“foe” here is mine, whoever the fighter is. Write “fighter's foe” or “my foe”.")
        return _the_foe(scope, scope.owner)
    if word in scope.routine.lets:
        move = f"Put “let {word} = 0” above the “if” or the loop, and “set {word} to …” inside it."
        raise Mistake(f"“{word}” is known only among the lines that its “let” is in. {move}")
    if title := scope.names.titles.get(fold(word)) or _field_title(scope, word):
        scope.names.faults.warn(f"“{word}” is read as {title}. Write it so, or make “{word}” with a “let”.")
        return capitalised(scope, title, arguments)
    made = _WHERE_IT_IS_KNOWN.get(word) or mend(
        word, [*scope.known, *scope.names.titles.values()], "Make it with “let”."
    )
    if word in scope.names.broken or scope.routine.may_lack_lets:
        raise Mistake
    raise Mistake(f"There is no “{word}” here. {made}")


def _field_title(scope: Scope, word: str) -> str:
    field = scope.names.fields.get(scope.kind, {}).get(fold(word))
    return field.title if field else ""


def _the_foe(scope: Scope, whose: Value) -> Typed:
    if not scope.names.book.duels_only and scope.names.book.active != 1:
        scope.names.faults.warn(
            "With several foes, “foe” is only the first of them. Write “for each foe”, or add the line: duels only"
        )
    slot = scope.reserve()
    return Typed(Gather("first", Each(slot, "foe", whose), Local(slot)), FIGHTER)


def capitalised(scope: Scope, typed: str, arguments: Sequence[Typed] = ()) -> Typed:
    names, key = scope.names, fold(typed)
    if typed.islower() and (key in scope.known or (key not in names.meanings and not _field_title(scope, key))):
        return in_lower_case(scope, key)
    if key in names.fields.get(scope.kind, ()):
        if key in names.meanings:
            raise Mistake(f"{typed} could be the fighter's. Write “{scope.kind}'s {typed}” or “my {typed}”.")
        return belonging(scope, scope.known[scope.kind], typed, arguments)
    if key not in names.meanings and (key in scope.known or key == "foe"):
        return in_lower_case(scope, key)
    meaning = names.find(typed, _whose_field(scope, typed))
    if isinstance(meaning, Ready) and scope.in_example:
        return Typed(Apply("fighter", (Constant(meaning.name),)), FIGHTER)
    is_personal = isinstance(meaning, Variable) or meaning in names.bonuses if not isinstance(meaning, Entry) else False
    if is_personal and scope.in_example:
        raise Mistake(f"Say whose {typed} is meant, as in “Ilse's {typed}”.")
    if is_personal and scope.doubt:
        names.faults.warn(
            f"{typed} here is mine, not that of the {scope.doubt} who chooses. "
            f"Write “{scope.doubt}'s {typed}”, or “my {typed}” if that is meant."
        )
    return _of_fighter(scope, scope.owner, meaning, arguments)


def _whose_field(scope: Scope, typed: str) -> str:
    kind = next((kind for kind, fields in scope.names.fields.items() if fold(typed) in fields), None)
    return f"It is a field of {type_of(kind)}, so say whose, as in “{kind}'s {typed}”." if kind else ""


def belonging(scope: Scope, owner: Typed, typed: str, arguments: Sequence[Typed] = ()) -> Typed:
    if owner.type == FIGHTER and fold(typed) == "foe":
        return _the_foe(scope, owner.node)
    if owner.type == FIGHTER:
        return _of_fighter(scope, owner.node, scope.names.find(typed, _whose_field(scope, typed)), arguments)
    if not owner.kind:
        raise Mistake(f"Only a fighter or an entry can have {typed}, and what comes before it is {owner.type}.")
    fields = scope.names.fields[owner.kind]
    if fold(typed) not in fields:
        declare = f"Add a line such as “{typed}: 0” under “kind {owner.kind}”."
        advice = mend(typed, [field.title for field in fields.values()], declare)
        raise Mistake(f"{owner.type.capitalize()} has no {typed}. {advice}")
    return scope.call(fields[fold(typed)], scope.owner, arguments, this=owner.node)


def is_given(scope: Scope, entry: Typed, typed: str) -> Typed:
    """Whether an entry has lines of its own, or anything in a field that holds dice or words."""
    if typed == "lines":
        return Typed(_by_entry(entry, dict.fromkeys(scope.names.with_lines, True), otherwise=False), FLAG)
    field = belonging(scope, entry, typed)
    if field.type not in (DICE, WORD):
        raise Mistake(f"{typed} is {field.type}, which every {entry.kind} has. Compare “{entry.kind}'s {typed}”.")
    return Typed(Apply("not", (Apply("is", (field.node, Constant(BLANKS.get(field.type)))),)), FLAG)


def aim_of(scope: Scope, entry: Typed) -> Typed:
    if not entry.kind:
        raise Mistake(f"“aim” takes an entry, as in aim(spell), and this is {entry.type}.")
    return Typed(Stated(entry.node, AIM, WORD, _by_entry(entry, scope.names.aims, otherwise="none")), WORD)


def _by_entry(entry: Typed, values: Mapping[str, str | bool], *, otherwise: str | bool) -> Value:
    rows = tuple(Row(Constant(value), (name,)) for name, value in values.items())
    return Match(Apply("name", (entry.node,)), rows, Constant(otherwise))


def _of_fighter(scope: Scope, holder: Value, meaning: Meaning, arguments: Sequence[Typed]) -> Typed:
    if isinstance(meaning, Rule):
        if meaning.is_a_table:
            arguments = [as_number(scope, key) if key.type == DICE else key for key in arguments]
        return scope.call(meaning, holder, arguments)
    if isinstance(meaning, Ready):
        raise Mistake(f"{meaning.name} is a character, whom a rule can only summon. Write “target” or “me”.")
    if arguments:
        raise Mistake("Only a rule or a table takes values in brackets. To multiply, write *.")
    if isinstance(meaning, Entry):
        return Typed(Apply("entry", (holder, Constant(meaning.name))), type_of(meaning.kind))
    if meaning.role == "list":
        raise Mistake(f"{meaning.title} is a list. Write “for each {meaning.kind}”, or test it with “has”.")
    if total := scope.names.totals.get(meaning.key):
        return scope.call(total, holder)
    return stored(scope, holder, meaning)


def stored(scope: Scope, holder: Value, variable: Variable) -> Typed:
    """A variable as it is kept, without what entries add to it."""
    is_bounded = variable.role == "stat" and variable.type == NUMBER and variable.highest < MAX_NUMBER
    scope.names.book.reads_action |= variable.key == "action"
    words = scope.names.action_words if variable.key == "action" else variable.choices
    span = (variable.lowest, variable.highest) if is_bounded else None
    return Typed(Read(holder, variable.key), variable.type, span, words, ranked=bool(variable.choices))
