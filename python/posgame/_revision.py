"""Which version of a strategy a sweep's rows come from."""

import functools
import hashlib
import inspect
import sys
import sysconfig
from collections import deque
from collections.abc import Iterator, Mapping
from numbers import Number
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any

_PLAIN = (NoneType, str, bytes, int, Number, range)
# These say where and when a class was written, and not what it does.
_INCIDENTAL = {
    "__doc__",
    "__module__",
    "__firstlineno__",
    "__slotnames__",
    "__dataclass_fields__",
    "_abc_impl",
}


def revision_of(strategies: list[Any]) -> str:
    """A digest of their code and data, and of whatever they name in their authors' own modules.

    Comments and layout do not count, and neither do installed libraries.
    """
    homes = {getattr(strategy, "__module__", "") for strategy in strategies}
    digest, pending = hashlib.sha256(), list(strategies)
    # Holding an object keeps its identity from passing to another.
    seen: dict[int, tuple[int, Any]] = {}
    while pending:
        value = pending.pop()
        if isinstance(value, _PLAIN):
            digest.update(f"{value!a};".encode())
        elif id(value) in seen:
            digest.update(f"@{seen[id(value)][0]};".encode())
        else:
            parts = list(_parts(value, homes))
            digest.update(f"{type(value).__name__} of {len(parts)};".encode())
            pending += parts
            # Whether equal tuples are one object is an accident.
            if not isinstance(value, tuple | frozenset):
                seen[id(value)] = len(seen), value
    return digest.hexdigest()


def _text(value: Any) -> str:
    """A set or a member of one, in words that are the same in every run."""
    if isinstance(value, set | frozenset):
        return str(sorted(map(_text, value)))
    if isinstance(value, tuple):
        return str(list(map(_text, value)))
    return repr(value) if isinstance(value, _PLAIN) else type(value).__name__


def _parts(value: Any, homes: set[str]) -> Iterator[Any]:
    if isinstance(value, list | tuple | deque):
        yield from value
    elif isinstance(value, set | frozenset):
        yield _text(value)
    elif isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_consts
    elif isinstance(value, functools.partial):
        yield value.func, value.args, value.keywords
    elif isinstance(value, MethodType):
        yield value.__func__, value.__self__
    elif isinstance(value, property):
        yield value.fget
    elif isinstance(value, functools.cached_property):
        yield value.func
    elif isinstance(value, FunctionType) and _is_own(value.__module__, homes):
        yield from _function_parts(value, homes)
    elif inspect.isclass(value) and _is_own(value.__module__, homes):
        yield value.__bases__, [item for item in vars(value).items() if item[0] not in _INCIDENTAL]
    elif isinstance(value, FunctionType | BuiltinFunctionType | ModuleType | type):
        yield value.__name__
    elif hasattr(value, "__wrapped__"):
        yield value.__wrapped__
    elif _is_own(type(value).__module__, homes):
        slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
        yield type(value), getattr(value, "__dict__", None), slots
    elif hasattr(value, "tolist"):
        yield value.tolist()


def _function_parts(function: FunctionType, homes: set[str]) -> Iterator[Any]:
    yield function.__code__, function.__defaults__, function.__kwdefaults__
    names = list(_names(function.__code__))
    named = [function.__globals__[name] for name in names if name in function.__globals__]
    named += [cell.cell_contents for cell in function.__closure__ or () if cell != CellType()]
    yield named
    for module in named:
        if isinstance(module, ModuleType) and _is_own(module.__name__, homes):
            yield [vars(module).get(name) for name in names]


def _is_own(module: str, homes: set[str]) -> bool:
    if module in homes:
        return True
    file = getattr(sys.modules.get(module), "__file__", None)
    is_library = not file or "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
    return module == "__main__" or not (is_library or module.partition(".")[0] == __package__)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
