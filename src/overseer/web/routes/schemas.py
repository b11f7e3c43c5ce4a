"""What the API takes and gives. A fight is the JSON that the command line prints, and may gain keys."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from overseer.engine import Status
from overseer.engine.fight import MAX_FIGHTERS
from overseer.referee.record.entries import DiceSource
from overseer.service.web.links import Role
from overseer.service.web.questions import AboutAFight

After = Annotated[
    int | None, Field(ge=0, lt=2**31, description="The entry last seen. If play has moved on since, the answer is 409.")
]
Id = Annotated[str, Field(description="The same request with the same id is applied once.")]

MAX_HOUSE_FILES = 20


class _Taken(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class _Given(BaseModel):
    model_config = ConfigDict(extra="allow", use_attribute_docstrings=True)


class Sheet(_Taken):
    """Give either `sheet` or `character`."""

    sheet: str = ""
    """A sheet's text."""
    character: str = ""
    """The name of a ready character or, with the host's key, a stored one."""


class NewFight(_Taken):
    name: str
    game: str = ""
    """A game's or a starter's name."""
    rulebook: str = ""
    """A rulebook's text, in place of `game`."""
    house_rules: list[str] = Field([], max_length=MAX_HOUSE_FILES)
    """Texts that add to the game or change it, in order."""
    sides: list[Annotated[list[Sheet], Field(max_length=MAX_FIGHTERS)]] = Field(max_length=MAX_FIGHTERS)
    """Two sides or more, challengers first. With none, fighters join until the game master posts `continue`."""
    dice: DiceSource = DiceSource.OWN
    deadline: str = ""
    """The time allowed for each answer, such as `48h`."""
    rulings: dict[str, str] = {}
    catalogue: str = ""
    """TOML that adds or replaces catalogue entries."""


class Preview(_Taken):
    text: str
    """The post as it was typed: story and orders."""
    speaker: str = Field("", alias="as")
    """Whose post it is. A player with one fighter, and the game master, may leave it out."""


class NewPost(Preview):
    id: str = ""
    """The same id with the same orders is applied once."""
    after: After = None


class NewFighter(Sheet):
    side: int
    """A side so far, or the next number for a new one."""
    id: Id = ""
    after: After = None


class Revision(_Taken):
    rulebook: str = ""
    """The whole of its text, if it has changed."""
    house_rules: list[str] | None = Field(None, max_length=MAX_HOUSE_FILES)
    """Texts that take the place of any house rules so far. An empty list drops them."""
    because: str = ""
    after: After = None


class Undo(_Taken):
    because: str
    fresh_dice: bool = False
    id: Id = ""
    after: After = None


class NewLink(_Taken):
    role: Role
    player: str | None = None
    """Whose link it is, if the role is `player`: the `player` of any of their fighters."""


class Question(_Taken):
    question: AboutAFight
    """The odds from here on, or the chance of winning after each open option."""


class Error(BaseModel):
    error: str


class Outcome(_Given):
    kind: Literal["win", "escaped", "avoided", "draw"]
    side: int | None
    """The side that won or left. It is null in a draw, and if several sides left."""


class Leeway(_Given):
    most: int
    """The order must give an amount from 1 to this, unless it is 0."""
    more: int
    """How many further targets it may name, from among the `others`."""
    others: list[str]


class Move(_Given):
    name: str
    about: str
    """What the rules say of it."""
    options: dict[str, list[str]]
    """Each way to give it, with its cost and its effects in words, which are for people to read."""
    barred: str | None
    """Why it has no options now."""


class Awaited(_Given):
    fighter: str
    kind: Literal["choice", "roll"]
    options: list[str] = []
    """Each is a phrase that a post may say."""
    stakes: dict[str, dict[str, int | float]] = {}
    """By option: the mean `damage` and `damage_taken`, and under any other key the chance of that result."""
    moves: list[Move] = []
    leeway: dict[str, Leeway] = {}
    """For each option that leaves something to the chooser. As it is listed, it has the most and one target."""
    asked: Literal["sealed", "first"] | None = None
    """Given if several are asked at once: all in secret, or whoever answers first."""
    question: str | None = None
    """What the rules ask the game master."""
    dice: str | None = None
    due: datetime | None = None


class Fighter(_Given):
    """The game adds numbers of its own. Those of a hidden fighter are null, except for the game master."""

    name: str
    side: int
    player: str
    status: Status
    hp: int | None
    max_hp: int | None
    health: str
    marks: list[str]
    effects: list[str]
    held: list[str] | None
    """Phrases that wait for their question."""
    orders: list[str] | None
    """Orders ahead, if the fighter is yours."""


class Link(_Given):
    role: Role
    player: str | None
    fighters: list[str]
    url: str
    """For a browser."""
    secret: str
    """The bearer token. Neither it nor the `url` can be read again."""


class OwnLink(_Given):
    uuid: str
    """The fight that it opens."""
    role: Role
    fighters: list[str]


class Roll(_Given):
    fighter: str
    dice: str
    faces: list[int]
    reported: bool


class Entry(_Given):
    entry: int
    kind: str
    at: datetime
    undone: bool
    lines: list[str]
    rolls: list[Roll]


class Fight(_Given):
    uuid: str
    name: str
    game: str
    dice: DiceSource
    rulings: dict[str, str]
    house_rules: str = ""
    """Their text, if any are in force."""
    entry: int
    """The number of the latest entry in the log."""
    round: int
    gathering: bool
    """Whether fighters are still joining, before the game master posts `continue`."""
    outcome: Outcome | None
    waiting: list[Awaited]
    chosen: list[Awaited] = []
    """Those who have made a sealed choice, and may make another in its place."""
    fighters: list[Fighter]
    warnings: list[str]
    reply: str
    """The public reply, in the `format` asked for."""
    parts: list[str]
    """The reply, parted to fit the site's limit on a post."""
    suggested: str | None = None
    """Given for a post: the tidy order that it seems to mean, and that was not played."""
    log: list[Entry] = []
    """Given only if it is asked for."""


class StartedFight(Fight):
    links: list[Link]


class ListedFight(_Given):
    uuid: str
    name: str
    game: str
    round: int
    outcome: Outcome | None
    overdue: bool


class Fights(_Given):
    fights: list[ListedFight]
    more: bool
    """Whether another page follows."""


class Job(_Given):
    id: str
    state: Literal["running", "done", "refused"]
    progress: float | None
    """From 0 to 1, while that is known."""
    result: dict[str, Any] | None
    """Once it is done, what `overseer odds` or `overseer advise` prints under `--json`."""
    error: str | None
    """Why it was refused."""
