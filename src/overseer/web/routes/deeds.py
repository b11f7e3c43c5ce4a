"""The forms that change a stored character, as `parts/deeds.html` sends them."""

from typing import Literal

from pydantic import BaseModel

from overseer.referee.reading.change_requests import check_signs
from overseer.referee.record.changes import Deed, DeedKind
from overseer.service.characters.keeping import Characters
from overseer.service.refusals import Forbidden
from overseer.service.result import Result
from overseer.service.web.table import key_of


class Change(BaseModel):
    """`after` is the character's latest change, as the page showed it."""

    name: str
    kind: DeedKind | Literal["undo"]
    after: int | None = None
    amount: int = 0
    what: str = ""
    price: str = ""
    pack: str = ""
    to: str = ""
    because: str = ""

    @property
    def deed(self) -> Deed:
        if self.kind == "undo":
            raise Forbidden("Only the game master can undo a change.")
        if self.kind == "spend":
            check_signs(self.what)
        return Deed(self.kind, self.name, self.what, self.amount, self.price, self.pack, self.to, self.because)

    def make(self, characters: Characters, form_id: str = "") -> Result:
        if self.kind == "undo":
            return characters.undo(self.name, self.because)
        return characters.do(self.deed, key=key_of(form_id, self.deed))
