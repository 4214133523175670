"""crosstab and its pinned dependencies, as wheels for Windows."""

import re
import shutil
import subprocess
from importlib.metadata import PathDistribution
from pathlib import Path

from licences import Component, texts_in

_PRODUCT = "chess-crosstab"
_WINDOWS_ONLY = ("tzdata",)  # pip judges markers by the system that it runs on
_WITH_DATA_FILES = ("babel", "chardet", "crosstab", "pypdfium2")  # which they open by path
_UNUSED = shutil.ignore_patterns(
    "tests", "f2py", "distutils", "include", "_examples", "_pyinstaller", "conftest.py",
    "py.typed", "*.a", "*.c", "*.cpp", "*.h", "*.lib", "*.pc", "*.pxd", "*.pxi", "*.pyi", "*.pyx",
)  # fmt: skip


def install(python: Path, project: Path, target: Path) -> list[Component]:
    constraints = project / "constraints.txt"
    pip = [str(python), "-I", "-m", "pip", "install", "--quiet", "--root-user-action=ignore"]
    pip.append("--disable-pip-version-check")
    wheels = ["--platform=win_amd64", "--only-binary=:all:", "--no-compile", f"--target={target}"]
    subprocess.run(
        [*pip, *wheels, "-c", constraints.name, ".", *_WINDOWS_ONLY], cwd=project, check=True
    )
    components = [_component(folder) for folder in target.glob("*.dist-info")]
    components = [one for one in components if one.name != _PRODUCT]
    pins = re.findall(r"^([\w-]+)==([\w.]+)", constraints.read_text("utf-8"), re.MULTILINE)
    if loose := [one.name for one in components if (one.name, one.version) not in pins]:
        raise SystemExit(f"constraints.txt has no pin for {', '.join(loose)}. Add it there.")
    return components


def _component(folder: Path) -> Component:
    about = PathDistribution(folder).metadata
    classified = [
        line.rpartition(" :: ")[2]
        for line in about.get_all("Classifier", [])
        if line.startswith("License ::")
    ]
    stated = [*about.get_all("License-Expression", []), *about.get_all("License", [])]
    return Component(
        re.sub(r"[_.]", "-", about["Name"].lower()),
        about["Version"],
        next((text for text in stated if "\n" not in text), ", ".join(classified)),
        texts_in(folder, "licen[cs]e|copying|notice"),
    )


def sort(installed: Path, on_disk: Path, zipped: Path) -> None:
    """Explorer unzips file by file, so whatever can be imported from an archive goes in one."""
    _drop_other_languages(installed)
    for package in installed.iterdir():
        if package.name == "bin" or package.suffix == ".dist-info":
            continue
        has_binaries = any(p.suffix in (".pyd", ".dll") for p in (package, *package.rglob("*")))
        home = on_disk if has_binaries or package.name in _WITH_DATA_FILES else zipped
        if package.is_dir():
            shutil.copytree(package, home / package.name, ignore=_UNUSED)
        else:
            shutil.copy(package, home)


def _drop_other_languages(installed: Path) -> None:
    """Babel knows a thousand locales, in 30 MB."""
    spoken = {path.stem for path in (installed / "crosstab").rglob("*.po")}
    for path in (installed / "babel" / "locale-data").glob("*.dat"):
        if path.stem not in {"root", "en", *spoken}:
            path.unlink()
