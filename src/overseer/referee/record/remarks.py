"""What the referee says on its own account."""

from overseer.engine import Secret
from overseer.referee.record.log import Remark, Term


class Story(Remark):
    wording = "{text}"
    text: str | Term


class TakenAsStory(Remark):
    wording = "Taken as story, not as an order: {line}"
    line: Term


class Unprefixed(Remark):
    wording = "Taken as story, since an order starts with a name and a colon: {line}"
    line: Term


class NothingChanged(Remark):
    wording = "The post has no order, so it is kept as story and changed nothing."


class Suggested(Remark):
    wording = "Nothing is played yet. {fighter} seems to mean {order}. To play that, post “yes”."
    fighter: str
    order: Secret


class InDoubt(Remark):
    wording = "This line leaves the post in doubt: {line} {why}"
    line: Term
    why: str


class NotARoll(Remark):
    wording = "Taken as story, not as a roll: {line}"
    line: Term


STORY = (Story, TakenAsStory, Unprefixed, NotARoll)


class Understood(Remark):
    wording = "{speaker}: {orders}"
    speaker: str
    orders: Secret


class OrdersLeft(Remark):
    wording = "{fighter}{orders}."
    fighter: str
    orders: Secret


class Aside(Remark):
    wording = "{fighter}'s {verb} is noted. It changes no number."
    fighter: str
    verb: str


class Held(Remark):
    wording = "Held for {fighter} until it can be played: {phrases}."
    fighter: str
    phrases: Secret


class Dropped(Remark):
    wording = "Dropped for {speaker}: {phrase}. {reason}"
    speaker: str
    phrase: Secret | str
    reason: Secret | str


class Unasked(Remark):
    wording = "{fighter} was not asked, so “{phrase}” changes nothing."
    fighter: str
    phrase: str


class Sealed(Remark):
    wording = "{fighter} has chosen in secret."
    fighter: str


class SealedFor(Remark):
    wording = "The game master chooses for {fighter}, in secret."
    fighter: str


class PostedInSecret(Remark):
    wording = (
        "No choice is taken from {fighter}'s post. To choose, send the order by itself. "
        "The post is kept secret, so only the view for its player or for GM says how it was read."
    )
    fighter: str


class StoryKept(Remark):
    wording = "Others will read this post's story when the choices are opened, unless a later post takes its place."


class Retold(Remark):
    wording = "{fighter} wrote: {text}"
    fighter: str
    text: Term


class ChooseAgain(Remark):
    wording = "{fighter}'s options have changed, so the choice that was sealed is set aside."
    fighter: str


class AllChooseAgain(Remark):
    wording = "What was sealed is set aside, so {fighters} must choose again."
    fighters: str


class Defaulted(Remark):
    wording = "{fighter} missed the deadline. By default: {answer}."
    fighter: str
    answer: str


class Revealed(Remark):
    wording = "The game master reveals {fighter}'s numbers{reason}."
    fighter: str
    reason: Term


class DiceCut(Remark):
    wording = "{player} cuts the dice with “{word}”, from roll {link} on."
    player: str
    word: str
    link: int


class Anchored(Remark):
    wording = "Keep this anchor, to check the dice from roll {link} on: {anchor}"
    link: int
    anchor: str


class Undone(Remark):
    wording = "Entry {number} is undone, because {reason}.{dice}"
    number: int
    reason: Term
    dice: str


class Restarted(Remark):
    wording = (
        "The rules have been corrected since this turn began, so the turn starts again. "
        "The post that came with this was not applied; send it again if it still fits."
    )


class Revised(Remark):
    wording = "The game master changes the rulebook{reason}. Its fingerprint is now {fingerprint}."
    reason: Term
    fingerprint: str


class LineOut(Remark):
    wording = "Out, from line {number}: {text}"
    number: int
    text: str


class LineIn(Remark):
    wording = "In, at line {number}: {text}"
    number: int
    text: str


class Recatalogued(Remark):
    wording = "The game master changes the catalogue{reason}."
    reason: Term


class EntryChanged(Remark):
    wording = "{change}"
    change: str


class Retimed(Remark):
    wording = "The game master {what}{reason}."
    what: str
    reason: Term


class NoLongerKept(Remark):
    wording = "No longer kept for any fighter: {numbers}."
    numbers: str


class SayAgain(Remark):
    wording = "What {fighter} said for later, under the old rules, is set aside. Say it again if it still fits."
    fighter: str


class BegunAgain(Remark):
    wording = "What was chosen and rolled since the last full action is set aside, and play goes on from there."


class AnsweredFor(Remark):
    wording = "The game master skips {fighter}, which counts as “{answer}”."
    fighter: str
    answer: str


class OnlyANote(Remark):
    wording = "{condition} is only a note on the score sheet, and the rules do nothing with it.{statuses}"
    condition: str
    statuses: str


class WouldRoll(Remark):
    wording = "{fighter} would now roll{purpose}. A dry run stops at the first die."
    fighter: str
    purpose: str


class WouldChoose(Remark):
    wording = "{fighter} would now choose. A dry run stops there."
    fighter: str


class WouldOpen(Remark):
    wording = "The sealed choices would now be opened. A dry run stops there."


class WouldOrder(Remark):
    wording = "The post orders {orders}"
    speaker: str
    orders: str
