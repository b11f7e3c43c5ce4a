"""Keeping a forum from drawing a face in the middle of a text, as MyBB does in “Note:see”."""

import re

from overseer.text.patterns import regex

# It cannot be seen, and Overseer's readers drop it. XenForo would drop a zero-width space before looking for smileys.
_JOINER = "\N{WORD JOINER}"

# The default smileys of MyBB, phpBB, SMF and XenForo that do not start with a colon, and MyBB's signs, such as ©.
_OTHER_CODES = ";) ;-) ;D 8) 8-) (: ??? ^-^ O0 o_O o.O (y) (n) (c) (r) (tm)"
# Any word may be a smiley's name on some forum, but a time such as 12:30 is none.
_COLON_CODE = r":[^\s\d]"
_ANY_CODE = "|".join([_COLON_CODE, *map(re.escape, _OTHER_CODES.split())])
_ADDRESS_OR_START_OF_CODE = regex(rf"(?P<address>https?://\S+)|(?={_ANY_CODE}).", re.IGNORECASE)


def without_smileys(text: str) -> str:
    """The text with each code broken after its first character. An address is left whole, to work as a link."""
    return _ADDRESS_OR_START_OF_CODE.sub(lambda found: found["address"] or found[0] + _JOINER, text)
