"""Applying a post's lines in turn: what is played, what is held, what is dropped and what refuses the post."""

from msgspec.structs import replace

from overseer.engine import PASS, Secret
from overseer.engine.actions import ACTION
from overseer.engine.orders import Order, Phrase
from overseer.engine.words import fold
from overseer.referee import remarks
from overseer.referee.board import GM
from overseer.referee.dealer import Cut
from overseer.referee.desk import Desk
from overseer.referee.foresight import questions_ahead
from overseer.referee.hand import Hand, Said
from overseer.referee.inputs import Affect, Chosen, Continue, Damage, End, Heal, Leave, Rule, Set, Skip
from overseer.referee.log import Private
from overseer.referee.reading.items import ClearOrders, Concede, CutWith, Item, Reported, Reveal, Speech, spoken
from overseer.refusal import Refusal

MAX_ORDERS_AHEAD = 30


def speak(desk: Desk, speech: Speech) -> None:
    if speech.speaker == GM:
        for item in speech.items:
            _or_drop(desk, GM, item)
        return
    name = speech.speaker
    said = [item for item in speech.items if isinstance(item, Phrase | Reported)]
    if said:
        shown = [spoken(desk.game, each) for each in said]
        veiled = ["rolled" if isinstance(each, Reported) else text for each, text in zip(said, shown, strict=True)]
        desk.say(remarks.Understood(name, Secret(name, ", ".join(shown), ", ".join(veiled))))
    for item in speech.items:
        if isinstance(item, CutWith | ClearOrders):
            _or_drop(desk, name, item)
    if orders := _after_clearing(speech.items):
        _leave_orders(desk, name, orders)
    if said or orders:
        _play(desk, name, said)
    if any(isinstance(item, Concede) for item in speech.items):
        _or_drop(desk, name, Concede())


def _or_drop(desk: Desk, speaker: str, item: Item) -> None:
    """Apply an order that answers no question. Once a die is drawn, one that is refused is only dropped."""
    inputs = len(desk.inputs)
    try:
        _apply(desk, speaker, item)
    except Refusal as refusal:
        if not desk.drawn:
            raise
        del desk.inputs[inputs:]
        desk.say(remarks.Dropped(speaker, Secret("", "an order"), Secret("", str(refusal))))
        desk.advance()


def _apply(desk: Desk, speaker: str, item: Item) -> None:
    match item:
        case CutWith(word):
            _cut(desk, speaker, word)
        case ClearOrders():
            desk.state.seats[speaker].orders = []
            desk.say(remarks.OrdersLeft(speaker, Private(speaker, "clears their orders ahead", _CHANGES_ORDERS)))
        case Concede():
            if desk.fight.outcome or not desk.fight[speaker].standing:
                raise Refusal(f"{speaker} is no longer fighting, so cannot concede.")
            desk.advance(Leave("conceded", fighter=speaker))
        case Reveal(fighter):
            if fighter not in desk.state.hidden:
                raise Refusal(f"{fighter} is not hidden, so there is nothing to reveal.")
            desk.state.hidden.remove(fighter)
            desk.say(remarks.Revealed(fighter))
        case Skip():
            _skip(desk, item)
        case Set() | Damage() | Heal() | Affect() | Leave() | Rule() | Continue() | End():
            desk.advance(item)


def _cut(desk: Desk, fighter: str, word: str) -> None:
    seat, deal = desk.state.seats[fighter], desk.state.deal
    if seat.npc:
        raise Refusal(f"{fighter} is the game master's, and only players cut the dice.")
    if any(fold(cut.player) == fold(seat.player) for cut in deal.cuts):
        raise Refusal(f"{seat.player} has already cut the dice. Each player may do so once.")
    deal.cuts += (Cut(seat.player, word, deal.revealed + 1),)
    desk.say(remarks.DiceCut(seat.player, word, deal.revealed + 1))


def _skip(desk: Desk, skip: Skip) -> None:
    """Skip the turn in play, a reaction that is being waited for, or else the fighter's next turn."""
    question, name = desk.question, skip.fighter
    if not desk.fight[name].standing:
        raise Refusal(f"{name} is out of the fight, and has no turn to skip.")
    if question is None or question.fighter != name:
        desk.advance(skip)
    elif desk.fight.acting == name:
        desk.turn_ended({name})
        desk.advance(replace(skip, now=True))
    elif question.roll:
        raise Refusal(f"{name} owes a roll, which cannot be skipped. Report it, or remove {name}.")
    else:
        desk.say(remarks.AnsweredFor(name, str(question.options[-1])))
        desk.advance(Chosen(str(question.options[-1]), fighter=name))


_CHANGES_ORDERS = "changes their orders ahead"


def _after_clearing(items: list[Item]) -> list[Order]:
    cleared = max((at for at, item in enumerate(items) if isinstance(item, ClearOrders)), default=0)
    return [item for item in items[cleared:] if isinstance(item, Order)]


def _leave_orders(desk: Desk, name: str, orders: list[Order]) -> None:
    """A standing order replaces earlier ones for the same question and condition. Once-only orders queue."""

    def place(order: Order) -> object:
        return desk.game.verb[order.phrase.verb].answers, desk.game.verb[order.phrase.verb].free, order.when

    seat = desk.state.seats[name]
    replaced = [place(order) for order in orders if not order.once]
    kept = [order for order in seat.orders if order.once or place(order) not in replaced]
    if len(kept + orders) > MAX_ORDERS_AHEAD:
        fault = f"{name} would pass the limit of {MAX_ORDERS_AHEAD} orders ahead. Say “clear orders” first."
        if not desk.drawn:
            raise Refusal(fault)
        desk.say(remarks.Dropped(name, Secret("", "orders ahead"), Secret("", fault)))
        return
    seat.orders = kept + orders
    shown = ", ".join(spoken(desk.game, order) for order in orders)
    desk.say(remarks.OrdersLeft(name, Private(name, f"leaves orders ahead: {shown}", _CHANGES_ORDERS)))


def _play(desk: Desk, name: str, said: list[Said]) -> None:
    hand = desk.hand(name)
    hand.fresh, hand.played = _without_asides(desk, name, said), []
    for old in hand.superseded():
        desk.drop(name, old, "A newer order takes its place.")
    waived = list(hand.seat.waived)
    asked = desk.question if desk.question and desk.question.fighter == name else None
    late = [each for each in hand.this_turn() if not (asked and (hand.is_action(each) or hand.meant_for(each, asked)))]
    for verb in waived:
        desk.accept_unasked(name, late, [verb])
    desk.advance()
    for verb in dict.fromkeys(waived + hand.seat.waived):
        desk.accept_unasked(name, hand.fresh, [verb])
    _settle_leftovers(desk, name, hand)


def _without_asides(desk: Desk, name: str, said: list[Said]) -> list[Said]:
    hand = desk.hand(name)
    asides = [Phrase(verb.word) for verb in desk.game.verbs if verb.aside and Phrase(verb.word) in said]
    rest = [each for each in said if each not in asides]
    for aside in asides:
        desk.say(remarks.Aside(name, aside.verb))
    alone = asides and name not in desk.acted and not any(map(hand.is_action, rest + hand.held))
    return [*rest, Phrase(PASS.word)] if alone else rest


def _settle_leftovers(desk: Desk, name: str, hand: Hand) -> None:
    for said in hand.fresh:
        desk.drop_if_moot(name, said)
    held = _holdable(desk, name, hand) if hand.fresh else []
    hand.hold(held)
    for said in hand.fresh:
        finished = name not in desk.acted and any(map(hand.is_action, hand.played))
        if isinstance(said, Reported) and finished and isinstance(hand.played[-1], Reported):
            desk.drop(name, said, "No further roll was needed.")
        else:
            desk.reject(name, said, _why_not(desk, name, said), desk.question)
    if held:
        phrases = ", ".join(spoken(desk.game, said) for said in held)
        desk.say(remarks.Held(name, Secret(name, phrases, "an order")))


def _holdable(desk: Desk, name: str, hand: Hand) -> list[Said]:
    """The leftover phrases that wait only on a roll or on another fighter's reaction."""
    question = desk.question
    if question is None or question.kind == ACTION or (question.fighter == name and not question.roll):
        return []
    if not desk.fight[name].standing:
        return []
    acted = name in desk.acted or any(map(hand.is_action, hand.played))
    on_the_way = not acted and (bool(hand.played) or question.fighter == name)
    ahead = questions_ahead(desk, name)
    has_action = name in desk.acted or any(map(hand.is_action, hand.held))
    held: list[Said] = []
    for said in hand.fresh:
        coming = any(hand.meant_for(said, question) for question in ahead)
        verb = hand.verb(said)
        if verb and verb.answers == ACTION:
            targets = said.targets if isinstance(said, Phrase) else ()
            possible = not targets or any(desk.fight[target].standing for target in targets)
            keep = possible and (coming or on_the_way) and not (has_action and not verb.free)
            has_action |= keep and not verb.free
        else:
            keep = coming or (verb is None and any(map(hand.is_action, held + hand.held)))
        held += [said] * keep
    return held


def _why_not(desk: Desk, name: str, said: Said) -> str:
    hand, question = desk.hand(name), desk.question
    if desk.fight.outcome:
        return "The fight is over."
    if not desk.fight[name].standing:
        return f"{name} is out of the fight."
    if question is None:
        return "The fight is waiting for the game master to say “continue” or “end”."
    if isinstance(said, Reported):
        return f"{name} owes no roll."
    if hand.is_action(said) and (name in desk.acted or any(map(hand.is_action, hand.played + hand.held))):
        return "A turn has one action."
    # A game's objection to an action holds only on the fighter's own turn.
    timely = question.fighter == name or desk.game.verb[said.verb].answers != ACTION
    fallen = said.targets and not desk.fight[said.targets[0]].standing
    if reason := (timely or fallen) and desk.objection(name, said):
        return reason
    if question.fighter == name:
        return "That is not what is asked."
    return f"It is out of turn. To leave it as an order ahead, say “next {spoken(desk.game, said)}”."
