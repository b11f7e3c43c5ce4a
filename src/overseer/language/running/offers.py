"""Options as orders: which are open to a fighter, why another is not, and carrying one out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from overseer.engine import Action, Status, Withdrawn
from overseer.engine.actions import unlisted
from overseer.language.book import AIM, Entry
from overseer.language.running.groups import members
from overseer.language.running.numbers import Number, as_sum, is_ahead, total
from overseer.language.running.scene import Answered, Frame, Scene
from overseer.language.running.state import Fighter, Held
from overseer.language.running.telling import Noted, announced
from overseer.language.running.wording import as_sentence
from overseer.language.tree import Aim, Chosen, Option, Requirement, Value
from overseer.text.phrasing import counted, with_article
from overseer.text.words import MAX_NUMBER, fold


class _Part(NamedTuple):
    """An order is its option, and perhaps a manner and an entry. Each has limits of its own, kept under its `name`."""

    name: str
    option: Option
    frame: Frame


class Offer:
    """Some options put to one fighter. `frame` is that of the lines which they are in."""

    def __init__(self, scene: Scene, options: Sequence[Option], chooser: Fighter, frame: Frame) -> None:
        self.scene, self.chooser, self.frame = scene, chooser, frame
        self.options = {fold(word): (word, option) for option in options for word in option.words}

    def open(self) -> list[Action]:
        return [self._as_listed(self._for_fewer(action)) for action in self.conceivable() if not self.obstacle(action)]

    def _as_listed(self, action: Action) -> Action:
        return unlisted(action) if self.is_unlisted(action) else action

    def is_unlisted(self, action: Action) -> bool:
        _, option = self.options[action.verb.word]
        return bool(option.unlisted and self._of(option.unlisted, action))

    def untargeted(self) -> list[Action]:
        """One order for each word and entry, whether or not it is open."""
        options = self.options.items()
        return [self.scene.verbs[word](thing=thing) for word, (_, option) in options for thing in self._things(option)]

    def takes_a_target(self, action: Action) -> bool:
        aim = self._aim(self.options[action.verb.word][1], action.thing)
        return bool(aim and aim.is_named)

    def unmet(self, action: Action) -> Iterator[tuple[Option, Requirement]]:
        for _, option, frame in self._parts(action):
            yield from ((option, each) for each in option.requirements if not self.scene.value(each.test, frame))

    def _of(self, node: Value, action: Action) -> Any:
        """Something from an option's first line, as it is for this order."""
        self._parts(action)
        return self.scene.value(node, self.frame)

    def _for_fewer(self, action: Action) -> Action:
        """With no more targets than can be paid for."""
        while action.most_targets > 1 and self.obstacle(
            replace(action, others=(action.target,) * (action.most_targets - 1))
        ):
            action = replace(action, most_targets=action.most_targets - 1)
        return action

    def asked(self) -> list[Action]:
        """For `Table.choose`, which needs something to choose."""
        if actions := self.open():
            return actions
        raise Withdrawn

    def objection(self, action: Action) -> str | None:
        """Why the order cannot be given, for a reader who may see the chooser's sheet."""
        if action.verb.word not in self.options:
            return None
        _, option = self.options[action.verb.word]
        if action.manner and action.manner not in option.manners:
            return f"“{action.verb.word}” cannot be done with {action.manner}."
        if option.kind and action.thing not in self._things(option):
            return self._lacking(option, action)
        aim = self._aim(option, action.thing)
        targets = self._targets(aim)
        if not aim or not aim.is_named:
            if action.target:
                return f"{action.thing or 'It'} takes no target."
        elif not targets:
            return f"It needs {_described(aim)}."
        elif stray := next((name for name in (action.target, *action.others) if name and name not in targets), ""):
            return _misaimed(action, aim, stray)
        if not action.target and any(not self.obstacle(replace(action, target=name)) for name in targets[1:]):
            return None
        action = replace(action, target=action.target or targets[0])
        if option.amount and max(action.amount, 1) > (most := self._most(option, action)):
            return f"The most that it can be is {most}."
        reason = self.obstacle(action)
        return reason() if reason else None

    def _lacking(self, option: Option, action: Action) -> str:
        """The entry may be one that another action takes."""
        held = self.chooser.has.get(action.thing)
        if held and held.count and self.scene.book.is_a(held.kind, option.kind):
            return f"{action.thing} is always at work, so needs no order."
        for other in self.scene.book.actions:
            if other.kind and other is not option and action.thing in self._things(other):
                return f"{action.thing} is not {with_article(option.kind)}. Say “{other.words[0]} {action.thing}”."
        return f"{self.chooser.name} has no {action.thing or option.kind} to {action.verb.word}."

    def costs(self, action: Action, title: str) -> bool:
        return any(cost.title == title for _, option in self._options_in(action) for cost in option.costs)

    def is_still_open(self, action: Action) -> bool:
        """For what was chosen some time ago. If it is not, that is told."""
        objection = self.objection(action)
        if objection:
            self.scene.tell(Noted(self.chooser.name, f"chose “{action}”, which is no longer possible"))
        return not objection

    def carry_out(self, action: Action, *, was_sealed: bool = False) -> Answered:
        """The lines run once for each target. An entry's follow the action's, unless those stop.

        The referee tells of a sealed choice as it is opened, so only one with a target is worth telling again.
        """
        scene, parts, answered = self.scene, self._parts(action), None
        had_told, targets = scene.has_told, [action.target, *action.others]
        stood = {name for name in action.others if scene.fight[name].standing}
        if not any(part.option.speaks for part in parts) and (action.target or not was_sealed):
            scene.tell(announced(self.chooser.name, action))
        self._pay(parts)
        aim = self._aim(self.options[action.verb.word][1], action.thing)
        for target in (name for name in targets if name not in stood or scene.fight[name].standing):
            scene.has_told = False
            to_run = (
                part
                for part in self._parts_to_run(action, target, aim)
                if target == action.target or not part.option.runs_once
            )
            answered = next(filter(None, (scene.run(part.option.body, part.frame) for part in to_run)), None)
            if any(part.option.runs_once for part in parts) and (answered or parts[-1].option.runs_once):
                break
            if target and action.verb.stake == "hit" and not scene.has_told:
                scene.tell(Noted(target, "is unharmed"))
        scene.has_told |= had_told
        return answered

    def _parts_to_run(self, action: Action, target: str, aim: Aim | None) -> Iterator[_Part]:
        """An entry that is used on each foe, or each ally, has its lines run for one after another."""
        _, own = self.options[action.verb.word]
        parts = self._parts(action, target)
        has_entry = parts[-1].option is not own
        yield from parts[:-1] if has_entry else parts
        if not has_entry or own.entry_runs != "after":
            return
        if not aim or not aim.group.startswith("each "):
            yield parts[-1]
            return
        for fighter in members(self.scene.fight, aim.group.removeprefix("each "), self.chooser):
            yield self._parts(action, fighter.name)[-1]

    def conceivable(self) -> Iterator[Action]:
        """Every order, before its costs and requirements are looked at."""
        for word, (_, option) in self.options.items():
            things = self._things(option)
            if rank := option.rank:
                things.sort(key=lambda thing: -total(self._of(rank, self.scene.verbs[word](thing=thing))))
            for thing in things:
                aim = self._aim(option, thing)
                for target in self._targets(aim):
                    for manner in ("", *option.manners):
                        action = Action(self.scene.verbs[word], target, thing, manner, 0, (), aim.most if aim else 1)
                        if option.amount is None:
                            yield action
                        elif (most := self._most(option, action)) > 0:
                            yield replace(action, amount=most)

    def _things(self, option: Option) -> list[str]:
        """An entry with no lines of its own can be used only by an action that has some."""
        book = self.scene.book
        if not option.kind:
            return [""]
        self.scene.work(len(book.entries) if option.any_entry else len(self.chooser.has))
        if option.any_entry:
            names = [name for name, entry in book.entries.items() if book.is_a(entry.kind, option.kind)]
        else:
            held = (each for each in members(self.scene.fight, option.kind, self.chooser) if each.holding.count)
            names = list(dict.fromkeys(each.name for each in held))
        return [name for name in names if option.body or (name in book.entries and book.entries[name].use.body)]

    def _held(self, option: Option, thing: str) -> Held | None:
        """The chooser's first entry of that name and of the option's kind."""
        if not thing:
            return None
        first = self.chooser.has.get(thing)
        if first is None or self.scene.book.is_a(first.kind, option.kind):
            return Held(self.chooser, thing)
        alike = (each for each in members(self.scene.fight, option.kind, self.chooser) if each.name == thing)
        return next(alike, Held(self.chooser, thing))

    def _aim(self, option: Option, thing: str) -> Aim | None:
        held = self._held(option, thing)
        if held and held.holding and AIM in held.holding.fields:
            return Aim(str(held.holding.fields[AIM]))
        entry = held and written_entry(self.scene, held)
        return option.aim_with(entry.use if entry else option)

    def _targets(self, aim: Aim | None) -> list[str]:
        if aim is None or not aim.is_named:
            return [""]
        group = members(self.scene.fight, aim.group, self.chooser)
        return [fighter.name for fighter in group if fighter.status is not Status.DEAD]

    def _most(self, option: Option, action: Action) -> int:
        return min(total(self._of(option.amount, action)), MAX_NUMBER) if option.amount else 0

    def _options_in(self, action: Action) -> Iterator[tuple[str, Option]]:
        """Its manner, its own option and its entry's use, each with the name under which its limits are kept."""
        _, own = self.options[action.verb.word]
        self.scene.work(3)
        if action.manner:
            yield action.manner, self.scene.book.manners[action.manner]
        yield f"{action.verb.word} {action.thing}" if own.free and action.thing else action.verb.word, own
        held = self._held(own, action.thing)
        if held and own.entry_runs != "never" and (entry := written_entry(self.scene, held)):
            yield action.thing, entry.use

    def _parts(self, action: Action, target: str = "") -> list[_Part]:
        """With the order written into each one's frame. Where it has no target, that is the chooser."""
        scene, chooser, (word, own) = self.scene, self.chooser, self.options[action.verb.word]
        scene.work(7)
        entry = self._held(own, action.thing)
        parts = [
            _Part(name, option, self.frame if option is own else scene.frame(chooser, entry))
            for name, option in self._options_in(action)
        ]
        everyone = [scene.fight[name] for name in (action.target, *action.others)] if action.target else [chooser]
        aimed = scene.fight[target] if target else everyone[0]
        order = [chooser, word, action.manner or "none", entry, action.amount, aimed, everyone]
        for part in parts:
            part.frame[part.option.slot : part.option.slot + len(Chosen)] = order
        return parts

    def obstacle(self, action: Action) -> Callable[[], str] | None:
        """What would word the reason against it, which is seldom wanted. Costs in one pool are added up."""
        if all(option.is_always_open for _, option in self._options_in(action)):
            return None
        scene, chooser, owed = self.scene, self.chooser, Counter[str]()
        for name, option, frame in self._parts(action):
            scene.line = option.line
            if name in chooser.waits and (option.cooldown or not option.free):
                return partial("“{}” is not ready again for {}.".format, name, counted(chooser.waits[name], "turn"))
            if option.uses and chooser.used.get(name, 0) >= total(scene.value(option.uses, frame)):
                return partial("{} has no uses of “{}” left.".format, chooser.name, name)
            for cost in option.costs:
                amount, stock = scene.value(cost.amount, frame), scene.value(cost.stock, frame)
                owed[cost.title] += total(amount)
                if not is_ahead(stock, owed[cost.title], lowest=0):
                    price = owed[cost.title] if set(as_sum(amount).owners) <= {chooser.name} else "more"
                    return partial(_too_dear, f"{price} {cost.title}", chooser, stock)
            for requirement in option.requirements:
                if not scene.value(requirement.test, frame):
                    return partial(as_sentence, scene, requirement.reason, frame, [chooser.name])
            if name in chooser.waits:  # A reason that outlasts the turn is the better one to give.
                return partial("{} has already said “{}” this turn.".format, chooser.name, name)
        return None

    def _pay(self, parts: Sequence[_Part]) -> None:
        """A free action can be taken once in a turn. The turn in which a cooldown starts does not count toward it."""
        scene, chooser = self.scene, self.chooser
        for name, option, frame in parts:
            cooldown = max(total(scene.value(option.cooldown, frame)), 0) if option.cooldown else 0
            if cooldown or option.free:
                chooser.waits[name] = cooldown + scene.is_turn_of(chooser)
            if option.uses:
                chooser.used[name] = chooser.used.get(name, 0) + 1
            if option.costs:
                scene.run(tuple(cost.payment for cost in option.costs), frame)


def written_entry(scene: Scene, held: Held) -> Entry | None:
    """The rulebook's own lines for it. One from a catalogue has none."""
    entry, holding = scene.book.entries.get(held.name), held.holding
    return entry if entry and (holding is None or holding.kind == entry.kind) else None


def _misaimed(action: Action, aim: Aim, target: str) -> str:
    reason = f"{target} is not {_described(aim)}."
    return f"{reason} {action.thing} is used on {_described(aim)}." if action.thing else reason


def _too_dear(price: str, chooser: Fighter, stock: Number) -> str:
    return f"It costs {price}, and {chooser.name} has {total(stock)}."


def _described(aim: Aim) -> str:
    return with_article(aim.group.replace("any ", "standing or fallen ")).replace("an other", "another")
