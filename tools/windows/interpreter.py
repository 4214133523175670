"""Python from conda-forge: one for Windows, cut down to what crosstab uses, and one to build it."""

import json
import shutil
import subprocess
from pathlib import Path

from licences import Component, texts_in

VERSION = "3.11"

# Left out, with their libraries: OpenSSL (hashlib has its own SHA-2), SQLite and Tk.
_EXTENSIONS = (
    "_asyncio", "_bz2", "_ctypes", "_decimal", "_elementtree", "_lzma", "_multiprocessing",
    "_overlapped", "_queue", "_socket", "_uuid", "_zoneinfo", "pyexpat", "select", "unicodedata",
)  # fmt: skip
_BINARIES = (
    "python.exe", "python3.dll", "python311.dll", "vcruntime140.dll", "vcruntime140_1.dll",
    "zlib.dll",
    "ucrtbase.dll",  # Windows uses its own, but Wine's lacks functions that numpy calls
    *(f"Library/bin/{name}.dll" for name in ("ffi-8", "libbz2", "libexpat", "liblzma")),
    *(f"DLLs/{name}.pyd" for name in _EXTENSIONS),
)  # fmt: skip
_UNUSED = shutil.ignore_patterns(
    "__pycache__", "__phello__", "curses", "distutils", "ensurepip", "idlelib", "lib2to3",
    "msilib", "pydoc_data", "site-packages", "sqlite3", "test", "tkinter", "turtle*", "venv",
)  # fmt: skip


def _create(prefix: Path, *options: str) -> None:
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(prefix)]
    channel = ["--override-channels", "--channel", "conda-forge"]
    subprocess.run([*create, *channel, *options, f"python={VERSION}"], check=True)


def for_building(prefix: Path) -> Path:
    """Bytecode, and pip's choice of dependencies, go by the version of Python that runs."""
    _create(prefix, "pip")
    return prefix / "bin" / "python"


def for_windows(prefix: Path, binaries: Path, library: Path) -> list[Component]:
    _create(prefix, "--platform", "win-64")
    binaries.mkdir(parents=True)
    for name in _BINARIES:
        shutil.copy(prefix / name, binaries)
    shutil.copytree(prefix / "Lib", library, ignore=_UNUSED)
    records = (json.loads(path.read_bytes()) for path in prefix.glob("conda-meta/*.json"))
    return [
        Component(
            record["name"],
            record["version"],
            record["license"],
            texts_in(Path(record["extracted_package_dir"], "info", "licenses")),
        )
        for record in records
        if set(_BINARIES) & set(record["files"])
    ]
