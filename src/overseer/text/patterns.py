"""Regular expressions that are compiled when they are first used. A command has hundreds to hand, and needs few."""

import re
from typing import Any, cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """For a module's constants. Use its methods, since the functions of `re` will not take it."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))
