"""Buttons, menus and forms. Each carries all that it needs in its id, so it still works after a restart."""

from collections.abc import Sequence

from discord import ButtonStyle, SelectOption, TextStyle, ui

from overseer.referee.referee import SIDES
from overseer.service.discord.channels import Question

# Discord's limits, which its library does not check.
MAX_CONTENT = 2_000
MAX_LABEL = 80
MAX_CHOICES = 25
MAX_ROWS = 5
MAX_FORM_TEXT = 4_000

MOST_BUTTONS = 10
MOST_IN_MENUS = MAX_CHOICES * (MAX_ROWS - 1)

_FORMS = {
    "join": ("Join the fight", "Your sheet", "Name: …"),
    "check": ("Check a sheet", "The sheet", "Name: …"),
    "post": ("Write a post", "Story and orders", "Story first. Then a line such as\nAction: attack"),
}


def for_question(question: Question) -> ui.View:
    choice = f"choose:{question.fight}:{question.entry}"
    if question.gathering:
        joins = [_button(f"Join side {side}", f"open:join:{side}", ButtonStyle.primary) for side in SIDES]
        return _view([*joins, _button("Begin the fight", f"{choice}:0", ButtonStyle.success)])
    if question.veiled:
        return _view([_button("Choose in private", "show", ButtonStyle.primary)])
    return _view([*_options(question.options, choice), _button("Write a post", "open:post:")])


def retry(form_id: str) -> ui.View:
    return _view([_button("Edit and send again", f"open:{form_id}", ButtonStyle.primary)])


def form(form_id: str, text: str | None = None) -> ui.Modal:
    """A form with one box. Its id is its kind, then whatever its kind needs: `join:2`."""
    title, label, hint = _FORMS[form_id.partition(":")[0]]
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text", style=TextStyle.paragraph, placeholder=hint, default=text, max_length=MAX_FORM_TEXT
    )
    modal = ui.Modal(title=title, custom_id=form_id).add_item(ui.Label(text=label, component=box))
    modal.stop()
    return modal


def length(text: str) -> int:
    """With an emoji as two, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def together(first: str, second: str) -> list[str]:
    """Two texts as one message, if they fit in one."""
    both = f"{first}\n{second}"
    return [both] if length(both) <= MAX_CONTENT else [first, second]


def _options(options: Sequence[str], choice: str) -> Sequence[ui.Item[ui.View]]:
    if len(options) <= MOST_BUTTONS:
        return [_button(option, f"{choice}:{at}", ButtonStyle.primary) for at, option in enumerate(options)]
    listed = [SelectOption(label=_label(option, MAX_LABEL), value=str(at)) for at, option in enumerate(options)]
    menus: list[ui.Item[ui.View]] = []
    for first in range(0, min(len(listed), MOST_IN_MENUS), MAX_CHOICES):
        page = listed[first : first + MAX_CHOICES]
        more = " (/post has the rest)" * (first + MAX_CHOICES == MOST_IN_MENUS < len(listed))
        hint = f"{_label(page[0].label, 50)} … {_label(page[-1].label, 50)}{more}"
        menus.append(ui.Select(custom_id=f"{choice}:from {first}", placeholder=hint, options=page))
    return menus


def _label(text: str, most: int) -> str:
    """Cut in the middle, since options differ at their ends: “attack Rat 2 with luck”."""
    cuts = (f"{text[:kept]}…{text[-kept:]}" for kept in range(most // 2, 0, -1))
    return text if length(text) <= most else next(cut for cut in cuts if length(cut) <= most)


def _button(label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[ui.View]:
    return ui.Button(label=_label(label, MAX_LABEL), custom_id=custom_id, style=style)


def _view(items: Sequence[ui.Item[ui.View]]) -> ui.View:
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # The library keeps a live view in memory. Clicks are routed by their ids instead.
    return view
