"""What `Do` can do. A deed is done to its first operand, and comes to nothing if that is nobody."""

from collections.abc import Callable
from functools import partial

from overseer import engine
from overseer.engine import Outcome, Secret, Status, StatusChanged
from overseer.language import book as events
from overseer.language.running import changes
from overseer.language.running.events import Blow, changed, fire, nobody_falling, settle
from overseer.language.running.groups import members
from overseer.language.running.numbers import Number, is_ahead, shown, total
from overseer.language.running.offers import written_entry
from overseer.language.running.scene import Scene
from overseer.language.running.state import Fighter, Held
from overseer.language.running.telling import Affected, BecameOf, Healed, Hit, Hurt, Noted, Shrugged
from overseer.language.running.wording import health_of
from overseer.language.tree import Chosen
from overseer.text.phrasing import as_text, counted
from overseer.text.words import MAX_NUMBER


def damage(
    scene: Scene,
    target: Fighter,
    me: Fighter | None,
    harm: Number,
    type_: str,
    tell: Callable[[Number, Fighter], None] | None = None,
) -> None:
    """Damage that a fighter does to themselves, as from poison, has no attacker. The rulebook may `tell` of it."""
    attacker = None if me is target else me
    can_be_hurt = target.standing or (target.status is Status.DOWN and scene.book.dead_when)
    if not can_be_hurt or scene.reactions > 1:
        return
    if attacker and not attacker.standing and attacker.name not in scene.falling:
        scene.tell(Noted(attacker.name, f"is out of the fight, so does {target.name} no damage"))
        return
    blow = Blow(harm, attacker, target, type_)
    scene.table._tried_to("damage", target.name)
    if attacker:
        fire(scene, events.BEFORE_DEALING, attacker, blow)
    for ally in members(scene.fight, "other ally", blow.target):
        fire(scene, events.BEFORE_AN_ALLY_TAKES, ally, blow)
    if blow.target:
        fire(scene, events.BEFORE_TAKING, blow.target, blow)
    if not (victim := blow.target):
        return
    is_shrugged_off = is_ahead(blow.harm, 0, highest=0)
    if not is_shrugged_off:
        scene.change_health(victim, -blow.harm)
    if tell:
        with nobody_falling(scene):
            tell(blow.harm, victim)
    else:
        scene.tell(Shrugged(victim.name, shown(blow.harm)) if is_shrugged_off else _hit(scene, blow, victim))
    changed(scene, victim)
    if is_shrugged_off:
        return
    if attacker and attacker.standing:
        fire(scene, events.AFTER_DEALING, attacker, Blow(blow.harm, attacker, victim, blow.type))
    if victim.standing:
        fire(scene, events.AFTER_TAKING, victim, blow)


def _hit(scene: Scene, blow: Blow, victim: Fighter) -> Hit | Hurt:
    what = "damage" if blow.type == "none" else f"{blow.type} damage"
    told = victim.name, shown(blow.harm), what, health_of(scene, victim)
    return Hit(blow.attacker.name, *told) if blow.attacker else Hurt(*told)


def _heal(scene: Scene, target: Fighter, amount: Number) -> None:
    if target.status in (Status.STANDING, Status.DOWN) and is_ahead(amount, 0, lowest=1):
        scene.table._tried_to("heal", target.name)
        target.beaten = False
        scene.change_health(target, amount)
        scene.tell_of_change(Healed(target.name, shown(amount), health_of(scene, target)))
        changed(scene, target)


def _change(scene: Scene, target: Fighter, key: str, amount: Number, time: Number) -> None:
    change, rounds = max(-MAX_NUMBER, min(total(amount), MAX_NUMBER)), min(total(time), MAX_NUMBER)
    if rounds <= 0 or not (change or scene.is_muted):
        return
    scene.work(100 * len(target.effects))
    fight, title = scene.fight, scene.book.variables[key].title.removesuffix(" Bonus")
    for_a_time = changes.told_time(time, f" for {counted(rounds, 'round')}")
    scene.tell_of_change(Affected(target.name, title, shown(amount), for_a_time))
    is_between_rounds = bool(fight.round) and not fight.in_round
    engine.affect(scene.table, fight, target, key, change, rounds + is_between_rounds)


def _summon(scene: Scene, me: Fighter, name: str) -> None:
    scene.tell_rolls()
    scene.work(2_000)
    engine.summon(scene.table, scene.fight, me.rules.ready_fighter(name, scene.fight.rulings), me)
    scene.has_told = True


def _set_beaten(scene: Scene, target: Fighter, *, beaten: bool) -> None:
    target.beaten = beaten
    settle(scene, [target])


def _kill(scene: Scene, target: Fighter) -> None:
    target.killed = True
    settle(scene, [target])


def _leave(scene: Scene, target: Fighter, status: Status) -> None:
    if target.standing:
        target.status = status
        scene.tell_of_change(StatusChanged.of(target))
        changed(scene, target)


def _go_early(scene: Scene, fighter: Fighter) -> None:
    scene.fight.early = fighter.name


def _use(scene: Scene, target: Fighter, user: Fighter, entry: Held | None) -> None:
    if entry and (declared := written_entry(scene, entry)):
        frame = scene.frame(user, entry)
        frame[declared.use.slot : declared.use.slot + len(Chosen)] = user, "", "none", entry, 0, target, [target]
        scene.run(declared.use.body, frame)


def _set_field(scene: Scene, entry: Held, key: str, value: Number | str) -> None:
    if entry.holder and (holding := entry.holding):
        number = None if isinstance(value, bool | str) else max(-MAX_NUMBER, min(total(value), MAX_NUMBER))
        holding.fields[key] = number if number is not None else value if isinstance(value, bool) else str(value)
        name, now = entry.holder.name, as_text(holding.fields[key])
        scene.tell_of_change(BecameOf(name, f"{entry.name}'s {key.title()}", Secret(name, now)))
        changed(scene, entry.holder)


def _waive(scene: Scene, fighter: Fighter, *words: str) -> None:
    if verbs := [scene.verbs[word] for word in words if word in scene.verbs]:
        scene.table.waive(fighter, *verbs)


def _draw(scene: Scene) -> None:
    scene.fight.verdict = Outcome("draw")


DEEDS: dict[str, Callable[..., None]] = {
    "heal": _heal,
    "change": _change,
    "give": changes.give,
    "remove": changes.remove,
    "add to entry": changes.add_to_entry,
    "summon": _summon,
    "beat": partial(_set_beaten, beaten=True),
    "stand": partial(_set_beaten, beaten=False),
    "kill": _kill,
    "flee": partial(_leave, status=Status.FLED),
    "avoid": partial(_leave, status=Status.AVOIDED),
    "go early": _go_early,
    "use": _use,
    "set field": _set_field,
    "waive": _waive,
    "win": lambda scene, winner: scene.winners.add(winner.side),
    "draw": _draw,
}
