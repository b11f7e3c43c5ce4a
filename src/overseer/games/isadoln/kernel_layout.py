"""An Isadoln fight as the kernel holds it."""

from collections.abc import Sequence

from overseer import engine
from overseer.engine.kernel import Uncovered
from overseer.engine.kernel.layout import FAR, Record, fight_record, record
from overseer.engine.kernel.packing import fill, seats_of
from overseer.games.isadoln import options, rules
from overseer.games.isadoln.state import CHALLENGERS, Fight, Fighter, dodge_die

VERBS = [*options.VERBS, engine.PASS]
QUESTIONS = [
    (options.ATTACK, options.ESCAPE, options.AVOID, engine.PASS),
    (options.FIGHT, options.AVOID),
    (options.DODGE, options.TAKE_IT),
    (options.PURSUE, options.LET_GO),
]

FIGHT = fight_record(
    constants=record("challengers under over_by dodge_cost threshold lethal avoid_late escape_late moves_spent"),
    state=record("begun to_answer to_act side_to_act pursuer quarry"),
    fighter=record("armor luck_used may_avoid moves_gone turns_taken_early"),
    sheet=record("attack dodge_die dexterity luck level escape blessed_armor"),
)


def pack_fight(packed: Record, fight: Fight) -> None:
    rulings = fight.rulings
    under, over = rules.dodge_window(0, rulings["dodge"])
    pursuer, quarry = fight.caught or ("", "")
    challengers = seats_of(fight, [each.name for each in fight.fighters if each.side == CHALLENGERS])
    fill(
        packed,
        challengers=challengers,
        under=under,
        over_by=min(over, FAR),
        dodge_cost=rulings["dodge_cost"] == "move",
        threshold=rulings["armor"] == "threshold",
        lethal=rulings["lethal"] == "yes",
        avoid_late=rulings["avoid_until"] == "own-attack",
        escape_late=rulings["escape_after_dodge"] == "yes",
        begun=fight.round > 0,
        to_answer=0 if fight.round else seats_of(fight, [e.name for e in fight.standing() if rules.yet_to_answer(e)]),
        to_act=seats_of(fight, fight.to_act),
        side_to_act=~challengers if fight.last_side == CHALLENGERS else challengers,
        pursuer=seats_of(fight, [pursuer]),
        quarry=seats_of(fight, [quarry]),
    )


def pack_fighter(state: Record, sheet: Record, fight: Fight, fighter: Fighter, _: Sequence[str]) -> None:
    if fighter.effects:
        raise Uncovered("a timed effect")
    fill(
        state,
        armor=fighter.armor,
        luck_used=fighter.luck_used,
        may_avoid=fighter.may_avoid,
        moves_gone=fighter.moves_gone,
        turns_taken_early=fighter.turns_taken_early,
    )
    fill(
        sheet,
        attack=sum(fighter.attack_roll().modifiers.values()),
        dodge_die=dodge_die(fighter.level),
        dexterity=fighter.dexterity,
        luck=fighter.luck,
        level=fighter.level,
        escape=sum(fight.escape_roll(fighter, "").modifiers.values()),
        blessed_armor=max(fighter.blessed_armor, 0),
    )
