"""Buttons and menus. Each carries all that it needs in its id, so it still works after a restart."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption, ui

from overseer.markup.writer import length
from overseer.service.discord.channels import Option, Question
from overseer.service.discord.members import Unfinished
from overseer.text.phrasing import shortened

# Discord's limits, which its library does not check.
MAX_CONTENT = 2_000
MAX_LABEL = 80
MAX_CHOICES = 25
MAX_ROWS = 5
MAX_IN_A_ROW = 5

MOST_BUTTONS = 10
MOST_SUGGESTIONS = 4  # With “Write a post”, they fill the row that menus leave.
MOST_IN_MENUS = MAX_CHOICES * (MAX_ROWS - 1)
MOST_JOINS = MAX_ROWS * MAX_IN_A_ROW - 1  # One place is for “Begin the fight”.

# In place of a number, since another player may start a side while this one's form is open.
NEW_SIDE = "new"


def for_question(question: Question) -> ui.View:
    choice = f"choose:{question.fight}:{question.entry}" + (f":{question.place}" if question.place else "")
    if question.gathering:
        return _view([*_joins(question), _button("Begin the fight", f"{choice}:0", ButtonStyle.success)])
    confirm = f"confirm:{question.fight}:{question.entry}"
    suggested = [
        _button(f"Yes, {fighter}: {order}", f"{confirm}:{place}", ButtonStyle.success)
        for place, fighter, order in question.suggestions[-MOST_SUGGESTIONS:]
    ]
    if question.veiled:
        return _view([*suggested, _button("Choose in private", "show", ButtonStyle.primary)])
    return _view([*suggested, *_options(question.options, choice), _button("Write a post", "open:post:")])


def to_finish(unfinished: Unfinished) -> ui.View:
    """Menus for a choice's amount, or else its further targets. A post can give any that they have no room for."""
    (fight, entry, place, option, amount, _), leeway = unfinished.choice, unfinished.leeway
    choice, post = f"{fight}:{entry}:{place}:{option}", _button("Write a post", "open:post:")
    if unfinished.needs_amount:
        amounts = [SelectOption(label=str(each)) for each in range(1, min(leeway.most, MOST_IN_MENUS + 1) + 1)]
        return _view([*_menus(amounts, f"amount:{choice}"), post])
    others = [SelectOption(label=_label(name), value=str(at)) for at, name in enumerate(leeway.others[:MAX_CHOICES])]
    choice, most = f"others:{choice}:{amount}", min(leeway.more, len(others))
    menu: ui.Item[ui.View] = ui.Select(custom_id=f"{choice}:some", placeholder="Also…", options=others, max_values=most)
    return _view([menu, _button("Nobody else", f"{choice}:none", ButtonStyle.primary), post])


def retry(form_id: str, *, or_as_it_is: bool = False) -> ui.View:
    again = _button("Edit and send again", f"open:{form_id}", ButtonStyle.primary)
    return _view([again, _button("Join as it is", f"insist:{form_id}")] if or_as_it_is else [again])


def approvals(campaign: str, numbers: Sequence[int]) -> ui.View:
    shown = numbers[: MAX_ROWS * MAX_IN_A_ROW]
    return _view([_button(f"Approve {each}", f"approve:{campaign}:{each}", ButtonStyle.success) for each in shown])


def together(first: str, second: str) -> list[str]:
    """Two texts as one message, if they fit in one."""
    both = f"{first}\n{second}"
    return [both] if length(both) <= MAX_CONTENT else [first, second]


def _joins(question: Question) -> Sequence[ui.Item[ui.View]]:
    """If there are too many sides, the last is kept, which is the new one, and /join has the rest."""
    join = "bring" if question.in_a_campaign else "open:join"
    joins = [
        _button("Join a new side", f"{join}:{NEW_SIDE}")
        if side == question.new_side
        else _button(f"Join side {side}", f"{join}:{side}", ButtonStyle.primary)
        for side in question.open_sides
    ]
    return joins if len(joins) <= MOST_JOINS else [*joins[: MOST_JOINS - 1], joins[-1]]


def _options(options: Sequence[Option], choice: str) -> Sequence[ui.Item[ui.View]]:
    """A phone shows little of a button, so it has only the first of its stakes."""
    distinct = {at: option for at, option in enumerate(options) if not option.repeats}
    if len(distinct) <= MOST_BUTTONS:
        labels = {at: " · ".join([option.label, *option.stakes[:1]]) for at, option in distinct.items()}
        return [_button(label, f"{choice}:{at}", ButtonStyle.primary) for at, label in labels.items()]
    listed = [
        SelectOption(label=_label(option.label), description=_description(option), value=str(at))
        for at, option in distinct.items()
    ]
    return _menus(listed, choice)


def _description(option: Option) -> str | None:
    return _label(", ".join(option.stakes) or shortened(option.about, MAX_LABEL)) or None


def _menus(listed: list[SelectOption], choice: str) -> list[ui.Item[ui.View]]:
    menus: list[ui.Item[ui.View]] = []
    for first in range(0, min(len(listed), MOST_IN_MENUS), MAX_CHOICES):
        page = listed[first : first + MAX_CHOICES]
        is_last = first + MAX_CHOICES == MOST_IN_MENUS
        more = " (/post has the rest)" if is_last and len(listed) > MOST_IN_MENUS else ""
        hint = f"{_label(page[0].label, 50)} … {_label(page[-1].label, 50)}{more}"
        menus.append(ui.Select(custom_id=f"{choice}:from {first}", placeholder=hint, options=page))
    return menus


def _label(text: str, most: int = MAX_LABEL) -> str:
    """Cut in the middle, since options differ at their ends: “attack Rat 2 with luck”."""
    cuts = (f"{text[:kept]}…{text[-kept:]}" for kept in range(most // 2, 0, -1))
    return text if length(text) <= most else next(cut for cut in cuts if length(cut) <= most)


def _button(label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[ui.View]:
    return ui.Button(label=_label(label), custom_id=custom_id, style=style)


def _view(items: Sequence[ui.Item[ui.View]]) -> ui.View:
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # The library keeps a live view in memory. Clicks are routed by their ids instead.
    return view
