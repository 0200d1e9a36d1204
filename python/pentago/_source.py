# mypy: no-implicit-reexport
"""Runs a user's file. It gets the modules beside it, even if another folder has their names too."""

from __future__ import annotations

import builtins
import hashlib
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType


def run_file(path: str, text: bytes) -> ModuleType:
    folder = os.path.dirname(os.path.abspath(path))
    # A run's copy of the file finds its modules in the folder where the run began.
    for searched in (folder, os.getcwd()):
        if searched not in sys.path:
            sys.path.append(searched)
    return _Folder(Path(folder)).run(path, text)


class _Folder:
    """Python keeps one module for each name, so a folder's modules are kept here instead."""

    def __init__(self, path: Path) -> None:
        self.modules: dict[str, ModuleType] = {}
        # Its modules and packages by name. None of them hides Python's own, or ours.
        self.entries = {file.parent.name: file.parent for file in path.glob("*/*.py")}
        self.entries |= {file.stem: file for file in path.glob("*.py")}
        for name in (*sys.stdlib_module_names, "pentago"):
            self.entries.pop(name, None)

    def run(self, path: str, text: bytes) -> ModuleType:
        # Its name follows from its text, so that a run's copy of the file has the same version.
        module = ModuleType(f"_pentago_{hashlib.sha256(text).hexdigest()[:16]}")
        module.__file__ = os.path.abspath(path)
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self.load}
        sys.modules[module.__name__] = self.modules[Path(path).stem] = module
        try:
            exec(compile(text, path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del self.modules[Path(path).stem]
            raise
        return module

    def load(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Stands in for `__import__`."""
        top = name.partition(".")[0]
        # C code, such as pickle, passes a list, and then looks for the module in sys.modules.
        path = None if level or isinstance(fromlist, list) else self.entries.get(top)
        if path and path.suffix == ".py" and name == top:
            return self.modules.get(name) or self.run(str(path), path.read_bytes())
        if path and (spec := find_spec(top)):
            first = Path(next(iter(spec.submodule_search_locations or ()), path))
            if first.resolve() != path.resolve() and "-packages" not in str(first):
                raise ImportError(f"the packages {path} and {first} have one name: rename one")
        return builtins.__import__(name, globals, locals, fromlist or (), level)
