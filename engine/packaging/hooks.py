"""Two build steps that setup.cfg names. This folder is no package, so it is not installed.

Other projects do both with further files at the top level, which this one keeps fixed.
"""

from pathlib import Path

from setuptools.command.build_py import build_py
from setuptools.command.sdist import sdist

ALSO_IN_SOURCE = ("docs", "tests", ".ci", "engine/packaging")


class SourceWithDocsAndTests(sdist):
    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        paths = (path for folder in ALSO_IN_SOURCE for path in sorted(Path(folder).rglob("*")))
        more = [str(path) for path in paths if path.is_file() and "__pycache__" not in path.parts]
        super().make_release_tree(base_dir, list(dict.fromkeys([*files, *more])))


class BuildWithTypeMarker(build_py):
    """Type checkers trust the annotations of `mines.py` only if they find `mines/py.typed`."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            marker = Path(self.build_lib, "mines", "py.typed")
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()
