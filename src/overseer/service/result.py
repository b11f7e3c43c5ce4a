"""What every use case hands back to its front end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from overseer.markup import Document, Format, write


@dataclass(frozen=True)
class Result:
    """The same answer as a document and as JSON.

    private: what only the viewer may read, kept apart from a `document` that is for everyone.
    warnings: for whoever asked, and no part of either document.
    refusal: set when there is something to show, and yet the answer is no.
    """

    document: Document
    data: Any
    private: Document = ()
    warnings: Sequence[str] = ()
    refusal: str = ""

    @property
    def for_viewer(self) -> Document:
        """All that the viewer may read, for where nobody else will."""
        return self.private or self.document

    def reply(self, form: Format) -> dict[str, object]:
        """The document as JSON has it: whole, and in the parts that fit a post."""
        parts = write(self.document, form)
        return {"reply": "\n\n".join(parts), "parts": parts}
