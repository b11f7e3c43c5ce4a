"""What happens, in words. There is a method for each of the grammar's statements that is no fixed phrase."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from overseer.language.book import Step
from overseer.language.checking.events import is_for_the_table
from overseer.language.checking.retelling.phrases import Grip, Phrases
from overseer.language.checking.retelling.voice import Person, Voice
from overseer.language.syntax.outline import Line
from overseer.language.syntax.parser import Parsed
from overseer.text.phrasing import listed, punctuated
from overseer.text.words import fold

_NOTHING = Step("carry on")
_ONLY_TOLD = ("say", "succeed", "waive")
_BLOCKS = ("if", "otherwise_if", "otherwise", "for_each", "repeat", "repeat_while", "try", "event")
_FIXED = {
    "otherwise": "otherwise",
    "stop": "stop there",
    "try": "unless a roll is called off",
    "draw": "the fight is a draw",
}
_FATES = {
    "beat": "are beaten",
    "stand": "are no longer beaten",
    "kill": "die",
    "flee": "flee",
    "avoid": "avoid the fight",
    "go_early": "take a turn early",
    "win": "win",
}
_FIRST_STANDING = Person.called("the first fighter")


class Steps:
    """Under a choice, an option's costs are those of the `chooser`."""

    def __init__(self, voice: Voice, chooser: Person | None = None) -> None:
        self.voice, self.phrases, self.chooser = voice, Phrases(voice), chooser or voice.me

    def of(self, lines: Sequence[Line]) -> list[Step]:
        return [step for at, line in enumerate(lines) for step in self._of(line, lines[at + 1 : at + 2])]

    def _of(self, line: Line, following: Sequence[Line]) -> Iterator[Step]:
        """A block is worth telling only if something in it is, or if an `otherwise` rests on it."""
        parsed = self.voice.names.parsed[line.number]
        if parsed.data == "event":
            yield from self._event(line, *parsed.children)
        elif parsed.data in _BLOCKS:
            is_rested_on = any(self.voice.names.parsed[it.number].data.startswith("otherwise") for it in following)
            if (below := self._under(parsed).of(line.below)) or is_rested_on:
                yield Step(self._words(parsed), below or [_NOTHING])
        elif parsed.data == "option":
            yield Step(self._words(parsed), self.of(line.below) or [_NOTHING])
        elif parsed.data == "damage":
            yield from (Step(self._words(parsed)), *self._under(parsed).of(line.below))
        elif parsed.data not in _ONLY_TOLD:
            yield Step(self._words(parsed), self._under(parsed).of(line.below))

    def _under(self, parsed: Parsed) -> "Steps":
        """For the lines under this one, in which a word may stand for someone else."""
        match parsed.data, parsed.children:
            case "for_each", [group]:
                return Steps(self.voice.among(group.children[1]))
            case "chooses", [whom, _]:
                return Steps(self.voice, self.phrases.person(whom))
            case "damage", [whom, *_] if whom.data != "each":
                return Steps(replace(self.voice, people={**self.voice.people, "target": self.phrases.person(whom)}))
            case "damage", _:
                return Steps(self.voice.among("target"))
        return Steps(self.voice)

    def _words(self, parsed: Parsed) -> str:
        if parsed.data in _FATES:
            return self.phrases.person(parsed.children[0]).who(_FATES[parsed.data])
        words: str = _FIXED.get(parsed.data) or getattr(self, f"_{parsed.data}")(*parsed.children)
        return words

    def _event(
        self, line: Line, when: str, types: Parsed | None, test: Parsed | None, about: Parsed | None
    ) -> Iterator[Step]:
        if about:
            yield Step(about.children[0])
            return
        steps = Steps(replace(self.voice, me=_FIRST_STANDING)) if is_for_the_table(when) else self
        when = re.sub(r"\bi\b", self.voice.me.subject, re.sub(r"\bmy\b", self.voice.me.owner, fold(when)))
        when = when.replace("damage", f"{listed(types.children, 'or')} damage") if types else when
        if below := steps.of(line.below):
            yield Step(f"{when}, {steps._if(test)}" if test else when, below)

    def _field(self, name: str, value: Parsed) -> str:
        return f"{name}: {self.phrases.words(value)}"

    def _adds(self, amount: Parsed, name: str, test: Parsed | None) -> str:
        words = f"it adds {self.phrases.words(amount)} to {self.voice.own(name)}"
        return f"{words} {self._if(test)}" if test else words

    def _works(self, test: Parsed) -> str:
        return f"it works only {self._if(test)}"

    def _requirement(self, test: Parsed, _reason: str | None) -> str:
        return f"it can be done only {self._if(test)}"

    def _let(self, name: str, value: Parsed) -> str:
        return f"let {self.voice.word(name.lower()).object} be {self.phrases.words(value)}"

    def _set(self, place: Parsed, value: Parsed) -> str:
        me, where, words = self.voice.me, self.phrases.words(place), self.phrases.words(value)
        return me.who("have no action") if (where, words) == (f"{me.owner} Actions", "0") else f"set {where} to {words}"

    def _add(self, value: Parsed, place: Parsed) -> str:
        return f"add {self.phrases.words(value, Grip.PHRASE)} to {self.phrases.words(place)}"

    def _take(self, value: Parsed, place: Parsed) -> str:
        return f"take {self.phrases.words(value, Grip.PHRASE)} from {self.phrases.words(place)}"

    def _change(self, place: Parsed, amount: Parsed, rounds: Parsed) -> str:
        by = f"{'+' if amount.data == 'number' else ''}{self.phrases.words(amount, Grip.PHRASE)}"
        return f"{self.phrases.words(place)} changes by {by}{self._lasting(Parsed('rounds', [rounds]))}"

    def _if(self, test: Parsed) -> str:
        return f"if {self.phrases.test(test).words}"

    def _otherwise_if(self, test: Parsed) -> str:
        return f"otherwise, {self._if(test)}"

    def _for_each(self, group: Parsed) -> str:
        return f"for each {self.phrases.group(group)}"

    def _repeat(self, times: Parsed) -> str:
        return f"{self.phrases.words(times, Grip.FIGURE)} times over"

    def _repeat_while(self, test: Parsed) -> str:
        return f"for as long as {self.phrases.test(test).words}"

    def _do(self, call: Parsed) -> str:
        if call.data not in ("owned", "mine", "name", "word", "function"):
            return f"work out {self.phrases.words(call)}"
        who = self.phrases.person(call.children[0]) if call.data == "owned" else self.voice.me
        name, arguments = (call.children[0], None) if call.data == "word" else call.children[-2:]
        rule, given = self.voice.rule(name), arguments.children if arguments else ()
        pairs = zip(rule.parameters if rule else (), given, strict=False)
        meanings = [f"{self.voice.word(word).object} is {self.phrases.words(value)}" for word, value in pairs]
        words = who.who(f"follow {self.voice.title(name)}")
        return f"{words}, where {listed(meanings)}" if meanings else words

    def _answer(self, value: Parsed) -> str:
        return f"the result is {self.phrases.words(value)}"

    def _quietly(self, parsed: Parsed) -> str:
        return self._words(parsed)

    def _use(self, entry: Parsed, target: Parsed) -> str:
        return f"{self.phrases.words(entry)} takes effect on {self.phrases.words(target)}"

    def _choose(self) -> str:
        return self.voice.me.who("choose")

    def _chooses(self, whom: Parsed, secretly: str | None) -> str:
        return self.phrases.person(whom).who("choose in secret" if secretly else "choose")

    def _ask(self, _question: str) -> str:
        return "the game master decides"

    def _option(self, words: Parsed, _objects: Parsed, clauses: Parsed) -> str:
        option = f"with {listed((f'“{word}”' for word in words.children), 'or')}"
        costs = listed_costs(Phrases(replace(self.voice, owner=self.chooser.owner)), clauses)
        return f"{option} (for {costs})" if costs else option

    def _damage(self, whom: Parsed, amount: Parsed, type_: Parsed | None, source: Parsed | None) -> str:
        is_plain = type_ is None or type_.data == "text"
        what = f"{type_.children[0]} damage" if type_ and is_plain else "damage"
        words = [self.phrases.person(whom).who(f"take {so_much(self.phrases, amount, what)}")]
        words += [f"whose type is {self.phrases.words(type_)}"] if type_ and not is_plain else []
        return ", ".join([*words, f"from {self.phrases.words(source)}"] if source else words)

    def _heal(self, whom: Parsed, amount: Parsed) -> str:
        return self.phrases.person(whom).who(f"regain {so_much(self.phrases, amount, self.voice.title('Health'))}")

    def _give(self, whom: Parsed, entry: Parsed, duration: Parsed | None) -> str:
        return self.phrases.person(whom).who(f"get {self.phrases.words(entry)}{self._lasting(duration)}")

    def _give_to(self, entry: Parsed, whom: Parsed, duration: Parsed | None) -> str:
        return self._give(whom, entry, duration)

    def _remove(self, entry: Parsed, whom: Parsed) -> str:
        return self.phrases.person(whom).who(f"lose {self.phrases.words(entry)}")

    def _summon(self, name: str) -> str:
        return f"{name} joins {self.voice.me.owner} side"

    def _lasting(self, duration: Parsed | None) -> str:
        if duration is None:
            return ""
        length = self.phrases.words(duration.children[0], Grip.NAME)
        return f" for {length} {duration.data.removesuffix('s') if length == '1' else duration.data}"


def so_much(phrases: Phrases, amount: Parsed, what: str) -> str:
    said = phrases.said(amount)
    return f"{said.words} {what}" if said.grip is Grip.FIGURE else f"{what} equal to {said.words}"


def listed_costs(phrases: Phrases, clauses: Parsed) -> str:
    costs = (clause.children for clause in clauses.children if clause.data == "costs")
    return " and ".join(so_much(phrases, amount, phrases.voice.title(name)) for amount, name in costs)


def as_sentences(steps: Sequence[Step]) -> str:
    """All on one line."""
    return " ".join(punctuated(_in_line(step, is_outermost=True)) for step in steps)


def _in_line(step: Step, *, is_outermost: bool = False) -> str:
    """Brackets show which “if” an “otherwise” belongs to."""
    if not step.below:
        return step.words
    below = "; ".join(map(_in_line, step.below))
    if _is_one_clause(step):
        return f"{step.words}, {below}"
    return f"{step.words}: {below}" if is_outermost and step.below[1:] else f"{step.words} ({below})"


def _is_one_clause(step: Step) -> bool:
    return len(step.below) == 1 and not step.below[0].below


def as_a_list(step: Step) -> Step:
    """Under its name, however few its steps."""
    return Step(f"{punctuated(step.words).removesuffix('.')}:", list(map(as_outline, step.below)))


def as_outline(step: Step) -> Step:
    """Each step as a sentence, or as the opening of a list."""
    return as_a_list(step) if step.below and not _is_one_clause(step) else Step(punctuated(_in_line(step)))
