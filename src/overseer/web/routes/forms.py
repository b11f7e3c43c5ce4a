"""Parts of forms that several pages share."""

from collections.abc import Mapping
from io import BytesIO
from typing import Annotated

from fastapi import Depends, Form, Path, Query, Request, UploadFile
from pydantic import BaseModel

from overseer.referee.record import archive
from overseer.service.files import text_in
from overseer.service.rulebooks import RulebookText, Rules
from overseer.text.words import one_line

Text = Annotated[str, Form()]
Number = Annotated[int, Form(ge=0, lt=2**31)]
EntryNumber = Annotated[int | None, Query(ge=0, lt=2**31)]
JobId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]


OWN_RULEBOOK = "rulebook-text"
"""No stat's field can have this name."""


class Ruled(BaseModel, extra="allow"):
    """A game and its rulings, as `parts/rulings.html` sends them. Each ruling is a field named `ruling_KEY`.

    A rulebook that was pasted is stored only with a fight or a character. Until then, every form carries it.
    """

    game: str
    catalogue: str = ""

    def rules(self) -> Rules:
        fields = self.model_extra or {}
        rulings = [f"{name.removeprefix('ruling_')}={fields[name]}" for name in fields if name.startswith("ruling_")]
        catalogues = [("The catalogue", self.catalogue)] if self.catalogue.strip() else []
        return Rules(chosen_in(fields, self.game), rulings, catalogues)


def chosen_in(fields: Mapping[str, object], game: str) -> str | RulebookText:
    return RulebookText(str(fields[OWN_RULEBOOK])) if OWN_RULEBOOK in fields else game


def names_in(box: str) -> list[str]:
    return [name for name in map(one_line, box.split(",")) if name]


def text_of(file: bytes) -> str:
    return text_in(BytesIO(file), "That file", archive.MAX_LENGTH)


async def _uploaded(export: UploadFile) -> str:
    return text_of(await export.read())


Export = Annotated[str, Depends(_uploaded)]


async def _fields(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


Fields = Annotated[dict[str, str], Depends(_fields)]
"""A form whose fields depend on the game."""
