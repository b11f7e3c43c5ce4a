"""Forms. A form's id is its kind, then whatever its kind needs, as in `join:2`, so it outlives a restart."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from discord import Embed, TextStyle, ui

MAX_TEXT = 4_000
MAX_ORDERS = 1_000


class Box(NamedTuple):
    label: str
    hint: str
    most: int = MAX_TEXT


_SHEET = Box("Sheet", "Name: …")
_STORY = Box("Story", "What everyone reads. It changes nothing in the fight.")
_ORDERS = Box("Orders", "Such as an option from the last reply", MAX_ORDERS)
_FORMS = {
    "join": ("Join the fight", [_SHEET]),
    "add": ("Add a character", [_SHEET]),
    "monster": ("Add a monster", [_SHEET]),
    "check": ("Check a sheet", [_SHEET]),
    "post": ("Write a post", [_STORY, _ORDERS]),
}


class Filled(NamedTuple):
    """A form, with the text of each box."""

    id: str
    texts: Sequence[str]

    def embeds(self) -> list[Embed]:
        """What was written, in a shape that a refusal can carry and `blank` can take back."""
        written = zip(_form(self.id)[1], self.texts, strict=True)
        return [Embed(title=box.label, description=text) for box, text in written if text.strip()]


def blank(form_id: str, opening: int, drafts: Sequence[Embed] = ()) -> ui.Modal:
    """`opening` is the interaction that opens the form. It comes back with the form, however often that is sent."""
    title, boxes = _form(form_id)
    written = {draft.title: draft.description for draft in drafts}
    modal = ui.Modal(title=title, custom_id=f"{opening}:{form_id}")
    for box in boxes:
        text: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=box.label,
            style=TextStyle.paragraph,
            placeholder=box.hint,
            default=written.get(box.label),
            required=len(boxes) == 1,
            max_length=box.most,
        )
        modal.add_item(ui.Label(text=box.label, component=text))
    modal.stop()  # The library keeps a live form in memory. Forms are routed by their ids instead.
    return modal


def received(data: Any) -> tuple[int, Filled]:
    """The form's `opening`, and what came in it."""
    opening, _, form_id = data["custom_id"].partition(":")
    return int(opening), Filled(form_id, [label["component"].get("value") or "" for label in data["components"]])


def listed_in(option: str) -> list[str]:
    return [each.strip() for each in re.split("[,;]", option) if each.strip()]


def _form(form_id: str) -> tuple[str, list[Box]]:
    return _FORMS[form_id.partition(":")[0]]
