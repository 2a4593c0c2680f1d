"""`@frozen`: a dataclass that is never changed, and is quick to define.

`dataclass(frozen=True)` compiles six methods for each class, which for all of ours took a tenth of
a command's time. Here only `__init__` is compiled, and it is mypy that refuses a change.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

_Class = TypeVar("_Class")


@overload
def frozen(cls: type[_Class], /) -> type[_Class]: ...
@overload
def frozen(*, eq: bool = ..., kw_only: bool = ...) -> Callable[[type[_Class]], type[_Class]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Any = None, /, *, eq: bool = True, kw_only: bool = False) -> Any:
    if cls is None:
        return lambda cls: _defined(cls, eq, kw_only)
    return _defined(cls, eq, kw_only)


def _defined(cls: Any, eq: bool, kw_only: bool) -> Any:
    cls.__doc__ = cls.__doc__ or cls.__name__  # Else its signature is worked out for one.
    dataclass(cls, repr=False, eq=False, kw_only=kw_only)
    methods: dict[str, object] = {"__repr__": _shown}
    if eq:
        values = _values([each.name for each in fields(cls) if each.compare])

        def equals(self: object, other: object) -> Any:
            return values(self) == values(other) if type(other) is type(self) else NotImplemented

        methods |= {"__eq__": equals, "__hash__": lambda self: hash(values(self))}
    for name in methods.keys() - vars(cls).keys():
        setattr(cls, name, methods[name])
    return cls


def _values(names: list[str]) -> Callable[[object], tuple[object, ...]]:
    if len(names) > 1:
        return attrgetter(*names)
    return lambda self: tuple(getattr(self, name) for name in names)


def _shown(self: Any) -> str:
    named = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(named)})"
