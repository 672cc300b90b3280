"""Letting a student's file import the modules beside it, even one named `engine` or `mines`.

Those two names are ours as well. So theirs are loaded as parts of a made-up package, and an
`import` gets theirs or ours according to who is asking.
"""

import builtins
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

OUR_NAMES = "engine", "mines"
THEIRS = "__beside__"
HOME = str(Path(__file__).parents[3])

plain_import = builtins.__import__


def move_in(path: str) -> None:
    """Arrange this process as if Python had been started on that file."""
    folder = os.path.dirname(os.path.abspath(path))
    sys.argv, sys.dont_write_bytecode = [path], True
    if folder != HOME and any(_has(folder, name) for name in OUR_NAMES):
        _load_our_mines()
        sys.modules[THEIRS] = ModuleType(THEIRS)
        sys.modules[THEIRS].__path__ = [folder]
        vars(builtins)["__import__"] = _import
    sys.path.insert(0, folder)


def _has(folder: str, name: str) -> bool:
    """Whether the folder holds this module, such as `engine` or `engine.board`."""
    spec = PathFinder.find_spec(name, [os.path.join(folder, *name.split(".")[:-1])])
    return spec is not None and spec.origin is not None


def _load_our_mines() -> None:
    spec = PathFinder.find_spec("mines", [HOME])
    assert spec and spec.loader
    sys.modules["mines"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["mines"])


def _import(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> Any:
    top, asker = name.partition(".")[0], str((globals or {}).get("__name__")).partition(".")[0]
    folder = sys.modules[THEIRS].__path__[0]
    if level or top not in OUR_NAMES or asker in OUR_NAMES or not _has(folder, name):
        return plain_import(name, globals, locals, fromlist, level)
    if name == "mines":
        return BothMines()
    module = plain_import(f"{THEIRS}.{name}", globals, locals, fromlist)
    return module if fromlist else sys.modules[f"{THEIRS}.{top}"]


class BothMines:
    """Their `mines`, and from ours what theirs never mentions, such as `probabilities`.

    Theirs is not run without need: it may be a whole game, or a classmate's file.
    """

    def __getattr__(self, name: str) -> Any:
        ours = sys.modules["mines"]
        spec = PathFinder.find_spec("mines", sys.modules[THEIRS].__path__)
        assert spec and spec.origin
        if name in ours.__all__ and name.encode() not in Path(spec.origin).read_bytes():
            return getattr(ours, name)
        if name == "__path__" and not spec.submodule_search_locations:
            raise AttributeError(name)  # every `from mines import` asks for it
        return getattr(import_module(f"{THEIRS}.mines"), name)
