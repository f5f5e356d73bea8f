"""Which version of a strategy a sweep's rows come from."""

import functools
import hashlib
import inspect
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

# These say where and when a class was written, and not what it does.
_INCIDENTAL = {
    "__doc__",
    "__module__",
    "__firstlineno__",
    "__slotnames__",
    "__dataclass_fields__",
    "_abc_impl",
}


def revision(strategies: list[Any]) -> str:
    """A digest of their code and data, and of whatever they name in their authors' own modules.

    Comments and layout do not count, and neither do installed libraries.
    """
    homes = {getattr(strategy, "__module__", "") for strategy in strategies}
    return hashlib.sha256(_Reader(homes).describe(strategies).encode()).hexdigest()


class _Reader:
    def __init__(self, homes: set[str]) -> None:
        self.homes = homes
        self.seen: dict[int, Any] = {}

    def describe(self, value: Any) -> str:
        if value is None or isinstance(value, str | bytes | int | float | complex | range):
            return repr(value)
        if isinstance(value, set | frozenset):
            return f"{{{','.join(sorted(_Reader(self.homes).describe(item) for item in value))}}}"
        if not isinstance(value, tuple):
            if id(value) in self.seen:
                return "..."
            # Holding it keeps its identity from passing to another object.
            self.seen[id(value)] = value
        return f"{type(value).__name__}({','.join(map(self.describe, self.parts(value)))})"

    def parts(self, value: Any) -> Iterator[Any]:
        if isinstance(value, list | tuple):
            yield from value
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
        elif isinstance(value, FunctionType) and self.is_own(value.__module__):
            yield from self.function(value)
        elif inspect.isclass(value) and self.is_own(value.__module__):
            yield value.__bases__, [item for item in vars(value).items() if item[0] not in _INCIDENTAL]
        elif isinstance(value, FunctionType | ModuleType | type):
            yield value.__name__
        elif hasattr(value, "__wrapped__"):
            yield value.__wrapped__
        elif self.is_own(type(value).__module__):
            slots = [getattr(value, name, None) for name in getattr(value, "__slots__", ())]
            yield type(value), getattr(value, "__dict__", None), slots
        elif hasattr(value, "tolist"):
            yield value.tolist()

    def function(self, function: FunctionType) -> Iterator[Any]:
        yield function.__code__, function.__defaults__, function.__kwdefaults__
        names = list(_names(function.__code__))
        named = [function.__globals__[name] for name in names if name in function.__globals__]
        named += [cell.cell_contents for cell in function.__closure__ or () if "empty" not in repr(cell)]
        yield named
        for module in named:
            if isinstance(module, ModuleType) and self.is_own(module.__name__):
                yield [vars(module).get(name) for name in names]

    def is_own(self, module: str) -> bool:
        if module in self.homes:
            return True
        file = getattr(sys.modules.get(module), "__file__", None)
        is_library = not file or "-packages" in file or file.startswith(sysconfig.get_path("stdlib"))
        return module == "__main__" or not (is_library or module.partition(".")[0] == __package__)


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)
