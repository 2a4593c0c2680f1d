"""Regular expressions that are compiled at first use. One with a wide script takes milliseconds."""

import re
from typing import Any, cast


class _Waiting:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, found := getattr(re.compile(self.pattern, self._flags), name))
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use it by its own methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Waiting(pattern, flags))
