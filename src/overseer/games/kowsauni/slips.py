"""Fields of an entry in house rules that the rulebook would pass over, or take otherwise than was meant."""

from collections.abc import Iterator

from overseer.games.kowsauni.stats import TITLES
from overseer.language.own_sheets import Fault, Written, amounts_in, mend
from overseer.text.phrasing import listed

_PASSIVE = (
    *("Bonus", "Keywords", "Boosts", "Blocks", "Extra Attacks", "Flies"),
    *("AP Income", "MP Income", "AP Discount", "MP Discount"),
)


def slips(entry: Written) -> Iterator[Fault]:
    if entry.kind in ("power", "ability", "item"):
        yield from (Fault(entry.use.line, mistake) for mistake in _mistakes(entry))
        doubts = _doubts_of_power(entry) if entry.kind == "power" else _doubts_of_trait(entry)
        yield from (Fault(entry.use.line, doubt, warning=True) for doubt in (*_doubts_of_rounds(entry), *doubts))


def _mistakes(entry: Written) -> Iterator[str]:
    if entry.kind == "power" and "heal" in entry.given:
        if "damage" in entry.given:
            yield "A power cannot have both Damage and Heal. Put the healing on a line below, as in: heal me by 1d6"
        elif entry.use.aim is None:
            yield f"{entry.name} heals, so say whom. After a comma, add “on an ally” or “on myself”."
    is_aimed = entry.use.aim and entry.use.aim.group != "me"
    if entry.kind != "power" and is_aimed and not {"heal", "changes"}.isdisjoint(entry.given):
        yield "Heal and Changes go to whoever activates it. For someone else, make it a power, or write lines below it."
    if "changes" in entry.given and "rounds" not in entry.given:
        yield "Say how long the Changes last, as in: Rounds: 3"
    for field in ("Changes", "Bonus"):
        for word in amounts_in(str(entry.fields.get(field.lower(), ""))):
            if word not in TITLES.values():
                yield f"{field} cannot name “{word}”. {mend(word, TITLES.values())}"


def _doubts_of_rounds(entry: Written) -> Iterator[str]:
    if "rounds" in entry.given and "changes" not in entry.given and not entry.use.body:
        yield "Rounds is only how long Changes last. For anything else that wears off, give a status for a time."


def _doubts_of_power(power: Written) -> Iterator[str]:
    if power.has_events and not _is_used(power):
        yield f"{power.name} works all the time, without being used or paid for. Make it an ability, or give a status."
    if any(cost.title in ("AP", "MP") for cost in power.use.costs):
        yield "Discounts and replies go by Cost. In place of “costs”, write “Cost: 2”, with “Mental: yes” for MP."


def _doubts_of_trait(trait: Written) -> Iterator[str]:
    if _is_used(trait) and (always := [field for field in _PASSIVE if field.lower() in trait.given]):
        yield (
            f"{trait.name} gives {listed(always)} all the time, even before it is activated. "
            "For what lasts only a while, give a status that has a line such as: adds 1 to Blows"
        )
    if "uses" in trait.given and not _is_used(trait) and not trait.has_events:
        yield f"Uses counts only activations, and {trait.name} has nothing to activate."
    if trait.use.cooldown and "uses" not in trait.given:
        yield f"{trait.name} can be activated only once in a fight. For more, add a field such as: Uses: 10"


def _is_used(entry: Written) -> bool:
    return bool(entry.use.body) or not {"damage", "heal", "changes"}.isdisjoint(entry.given)
