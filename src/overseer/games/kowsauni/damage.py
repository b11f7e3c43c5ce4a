"""The sums behind a blow. Nothing here changes a fighter."""

from collections.abc import Iterable, Mapping

from overseer.dice import Formula
from overseer.engine import Roll, Sum
from overseer.games.kowsauni.powers import Power
from overseer.games.kowsauni.state import Fighter, SpecialAttack
from overseer.games.kowsauni.stats import TITLES, Keyword


def formula_roll(source: str, formula: str, scores: Mapping[str, int]) -> Roll:
    """A catalogue's formula, with each term named for the reply."""
    read = Formula.read(formula or "0")
    modifiers: dict[str, int] = {}
    for times, part in read.terms:
        if part is None:
            label, value = f"for {source}", times
        elif isinstance(part, str):
            title = TITLES.get(part, part)
            label, value = title if abs(times) == 1 else f"for {abs(times)} × {title}", times * scores[part]
        else:
            continue
        modifiers[label] = modifiers.get(label, 0) + value
    return Roll(source, next(iter(read.dice), None), **modifiers)


def special_attack_roll(attacker: Fighter, special: SpecialAttack) -> Roll:
    return formula_roll(special.name, special.damage, {**attacker.scores, "rank": special.rank})


def basic_blow(attacker: Fighter, target: Fighter) -> Sum:
    attack = Sum(attacker.name, PP=attacker.score("physical_power"))
    blow = against_defense(attack, attacker.offence, target)
    keywords: list[Keyword] = []
    for trait in attacker.traits:
        keywords += trait.keywords
    return blow + keyword_changes(attacker, keywords, target) if keywords else blow


def power_blow(user: Fighter, power: Power, value: Sum, target: Fighter) -> Sum:
    blow = value if power.mental else against_defense(value, user.offence if power.with_roll else 0, target)
    return blow + keyword_changes(user, power.keywords, target)


def against_defense(attack: Sum, roll: int, target: Fighter) -> Sum:
    """The author's two formulas. Each point by which Defense is the greater counts twice."""
    defense = target.score("defense")
    return attack + Sum(target.name, DEF=-defense, as_the_gap_counts_twice=min(attack.total - defense, 0), roll=roll)


def keyword_changes(attacker: Fighter, keywords: Iterable[Keyword], target: Fighter) -> Sum:
    changes = Sum(attacker.name)
    for keyword in dict.fromkeys(keywords):
        boost = sum(trait.boosts.get(keyword, 0) for trait in attacker.traits)
        block = sum(trait.blocks.get(keyword, 0) for trait in target.traits)
        resistance = f"{keyword} {'block' if block > 0 else 'weakness'}"
        changes += Sum(target.name, **{f"{keyword} boost": boost, resistance: -block})
    return changes
