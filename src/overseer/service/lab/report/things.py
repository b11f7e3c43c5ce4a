"""What each power, weapon or other thing that a sheet can list is worth in a duel."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from itertools import groupby, islice
from math import log
from statistics import median
from typing import NamedTuple

from overseer.engine import Label, Sheet, Takes
from overseer.engine.game import stored
from overseer.referee.play.admission import Checked, SheetText
from overseer.service.lab.duels import Score
from overseer.service.lab.stats import unbudgeted
from overseer.service.rulebooks import Rules
from overseer.text.words import fold

DUELS_IN_ALL = 40
"""With few things, each is tried on several characters. Every thing is tried on one."""
MOST_BEARERS = 3
LEADERS = 4
LOPSIDED = 0.7
LEAST_EDGE = 0.03
CRUSHING = 0.95
_SUREST = 0.999

Play = Callable[[Sequence[Sequence[Checked]]], Sequence[Score]]
"""It plays a duel for each pair."""


class Thing(NamedTuple):
    label: Label
    name: str
    price: int | None


class Worth(NamedTuple):
    """`lead` is how often the `bearer` with the thing beats a twin without it, with no winner counted as half.

    doubt: its margin, which is 0 if the thing leaves its bearer's numbers just as they were, and so was not played.
    is_alone: whether neither has anything else of its kind. If not, both have the bearer's own.
    over_the_middling: for one of several that all crush a twin with nothing, its lead over the middling one of them,
    on the bearer for whom that is least.
    """

    thing: Thing
    bearer: Checked
    lead: float
    doubt: float
    is_alone: bool
    rounds: float = 0
    over_the_middling: float | None = None

    @property
    def strength(self) -> tuple[float, float]:
        return min(self.lead, CRUSHING), -self.rounds if self.over_the_middling is None else self.over_the_middling

    @property
    def is_clear(self) -> bool:
        return abs(self.lead - 0.5) > max(self.doubt, LEAST_EDGE)

    @property
    def for_its_price(self) -> float | None:
        """In log odds, in which two edges of the same size make one of twice the size."""
        lead = min(max(self.lead, 0.5), _SUREST)
        return log(lead / (1 - lead)) / self.thing.price if self.thing.price and self.is_clear else None


class Rivalry(NamedTuple):
    """How often the best of a kind beats the `rival` that does best against it, on the same bearer."""

    best: Worth
    rival: Thing
    lead: float


def things_in(rules: Rules) -> list[Thing]:
    game, catalogue = rules.game, rules.rulebook.catalogue
    uncatalogued = (label for label in game.form.labels if not label.section)
    things = [Thing(label, *priced) for label in uncatalogued for priced in game._prices.get(label.key, {}).items()]
    for kind in game.entries:
        if label := next((label for label in game.form.labels if label.section == kind.section), None):
            things += [Thing(label, entry.name, entry._price()) for entry in catalogue.all(kind)]
    return things


class Weighing:
    """`worths` has each thing on the bearer who gains most by it, kind by kind and best first. The rest are `untried`,
    since no sheet could have them."""

    def __init__(self, rules: Rules, cast: Sequence[Checked], things: Sequence[Thing], play: Play) -> None:
        self.rules, self.cast, self.play = rules, cast, play
        best = self._weighed(things, is_alone=True)
        idle = [thing for thing, worth in best.items() if worth.doubt and not worth.is_clear]
        best |= {thing: it for thing, it in self._weighed(idle, is_alone=False).items() if it.is_clear}
        kinds = list(dict.fromkeys(thing.label for thing in things))
        self.middling: dict[Label, Thing] = {}
        for label in kinds:
            best |= self._told_apart([it for it in best.values() if it.thing.label is label])
        self.worths = sorted(best.values(), key=lambda it: (-kinds.index(it.thing.label), it.strength), reverse=True)
        self.untried = [thing for thing in things if thing not in best]

    def kinds(self) -> dict[Label, list[Worth]]:
        return {label: list(worths) for label, worths in groupby(self.worths, lambda worth: worth.thing.label)}

    def bargain(self, worth: Worth) -> float | None:
        """How many times as much it does for its price as the middling one of the rest of its kind."""
        others = [it.for_its_price for it in self.kinds()[worth.thing.label] if it is not worth and it.for_its_price]
        return worth.for_its_price / median(others) if worth.for_its_price and others else None

    def unrivalled(self) -> list[Rivalry]:
        """Many things always beat having nothing, so the leaders of each kind are set against one another. One that
        beats the rest for its bearer may yet lose to them for another, as fire does to water, and then is left out."""
        leaders = {
            label: [it for it in worths if it.is_alone and it.is_clear and it.lead > 0.5][:LEADERS]
            for label, worths in self.kinds().items()
        }
        contenders = [it for its in leaders.values() for it in its if it.lead >= max(its[0].lead - 0.1, LOPSIDED)]
        found = self._rivalries([(it, it.bearer) for it in contenders], leaders)
        winners = [rivalry for rivalry in found if rivalry.lead >= LOPSIDED]
        beaten = {it.best.thing for it in self._rivalries(self._on_others(found), leaders) if it.lead < 1 - LOPSIDED}
        return [rivalry for rivalry in winners if rivalry.best.thing not in beaten]

    def _told_apart(self, worths: Sequence[Worth]) -> dict[Thing, Worth]:
        """Where a twin with nothing can hardly fight, beating it says little. The middling thing goes by speed."""
        crushing = sorted((it for it in worths if it.is_alone and it.lead >= CRUSHING), key=lambda it: it.rounds)
        if not crushing[2:]:
            return {}
        middling = crushing[len(crushing) // 2]
        self.middling[label := middling.thing.label] = middling.thing
        found = self._rivalries([(it, it.bearer) for it in crushing], {label: [middling]})
        found += self._rivalries(self._on_others(found), {label: [middling]})
        leads = {rivalry.best.thing: rivalry.lead for rivalry in sorted(found, key=lambda it: -it.lead)}
        return {it.thing: it._replace(over_the_middling=leads.get(it.thing, 0.5)) for it in crushing}

    def _on_others(self, rivalries: Sequence[Rivalry]) -> list[tuple[Worth, Checked]]:
        """The clear winners, each with the other bearers on whom it is to be tried."""
        winners = (rivalry.best for rivalry in rivalries if rivalry.lead >= LOPSIDED)
        return [(it, each) for it in winners for each in self.cast[:MOST_BEARERS] if each is not it.bearer]

    def _rivalries(self, borne: Sequence[tuple[Worth, Checked]], leaders: Mapping[Label, list[Worth]]) -> list[Rivalry]:
        """For each thing, the worst that it does on those bearers."""
        trials = [
            (best, rival.thing, [self._with(bearer, it.thing.label, [it.thing.name]) for it in (best, rival)])
            for best, bearer in borne
            for rival in leaders[best.thing.label]
            if rival is not best
        ]
        trials = [trial for trial in trials if not any(twin.refusal for twin in trial[-1])]
        scores = self.play([twins for *_, twins in trials])
        found = [Rivalry(best, rival, score.lead) for (best, rival, _), score in zip(trials, scores, strict=True)]
        return [min(its, key=lambda it: it.lead) for _, its in groupby(found, lambda it: it.best.thing)]

    def _weighed(self, things: Sequence[Thing], *, is_alone: bool) -> dict[Thing, Worth]:
        each = min(max(DUELS_IN_ALL // max(len(things), 1), 1), MOST_BEARERS)
        trials = [(thing, *it) for thing in things for it in islice(self._twins(thing, is_alone=is_alone), each)]
        worths = [Worth(thing, bearer, 0.5, 0, is_alone) for thing, bearer, twins in trials if _are_alike(*twins)]
        trials = [(thing, bearer, twins) for thing, bearer, twins in trials if not _are_alike(*twins)]
        for (thing, bearer, _), score in zip(trials, self.play([twins for *_, twins in trials]), strict=True):
            worths.append(Worth(thing, bearer, score.lead, score.doubt, is_alone, (score.tally.length() or (0,))[0]))
        return {worth.thing: worth for worth in sorted(worths, key=lambda it: (it.is_clear, it.lead - it.doubt))}

    def _twins(self, thing: Thing, *, is_alone: bool) -> Iterator[tuple[Checked, Sequence[Checked]]]:
        """Each bearer, with and without it. Those who have it come first, and then those who could most nearly."""

        def unfitness(bearer: Checked) -> tuple[bool, int, int]:
            own = _listed(bearer, thing.label)
            as_bought = self.rules.check(SheetText(_changed(bearer, thing.label, [thing.name]).printed()))
            return not any(_is(thing, each) for each in own), len(as_bought.sheet.problems), -len(own)

        for bearer in sorted(self.cast, key=unfitness):
            others = [] if is_alone else [each for each in _listed(bearer, thing.label) if not _is(thing, each)]
            twins = [self._with(bearer, thing.label, names) for names in ([thing.name, *others], others)]
            can_have_more = thing.label.takes is Takes.LIST
            if (is_alone or (others and can_have_more)) and not any(twin.refusal for twin in twins):
                yield bearer, twins

    def _with(self, bearer: Checked, label: Label, names: Sequence[str]) -> Checked:
        return unbudgeted(self.rules, bearer, _changed(bearer, label, names))


def _listed(bearer: Checked, label: Label) -> list[str]:
    sheet = bearer.sheet
    return [sheet.texts[label.key]] if label.key in sheet.texts else sheet.lists.get(label.key, [])


def _is(thing: Thing, listed: str) -> bool:
    """A sheet may give a rank, a count or a remark after the name."""
    name, _, rest = fold(listed).partition(fold(thing.name))
    return fold(listed) == fold(thing.name) or (not name and rest[:1] == " " and not rest[1:].isalpha())


def _changed(bearer: Checked, label: Label, names: Sequence[str]) -> Sheet:
    sheet = copy(bearer.sheet)
    sheet.flags, sheet.lists = dict(sheet.flags), sheet.lists | {label.key: list(names)}
    sheet.texts = {key: text for key, text in sheet.texts.items() if key != label.key}
    return sheet


def _are_alike(first: Checked, second: Checked) -> bool:
    return stored(first.character.fighter) == stored(second.character.fighter)
