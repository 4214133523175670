"""Build dist/crosstab-windows.zip, on Linux: python3 tools/windows/build.py"""

import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import interpreter
import licences
import packages

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
ZIP = PROJECT / "dist" / "crosstab-windows.zip"
_MOST_MB = 70
_LONGEST_PATH = 100  # Explorer stops at 260, with the folder that it unzips into


def _compile(python: Path, folder: Path) -> None:
    """Bytecode alone: it halves the files, and cannot go stale when unzipping changes times."""
    options = ["-q", "-b", "-s", str(folder), "--invalidation-mode=unchecked-hash"]
    subprocess.run([str(python), "-I", "-m", "compileall", *options, str(folder)], check=True)
    for source in list(folder.rglob("*.py")):
        source.unlink()


def _files(folder: Path) -> dict[str, Path]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _archive(folder: Path, target: Path, compression: int) -> None:
    with zipfile.ZipFile(target, "w", compression, strict_timestamps=False) as archive:
        # Folders too: without its entry, one that has no __init__ cannot be imported.
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))


def _assemble(folder: Path, scratch: Path) -> None:
    home, library, installed = folder / "python", scratch / "library", scratch / "installed"
    print("Fetching Python", flush=True)
    python = interpreter.for_building(scratch / "linux")
    components = interpreter.for_windows(scratch / "windows", home, library)
    print("Fetching the dependencies", flush=True)
    components += packages.install(python, PROJECT, installed)
    licences.write(components, folder / "licences")

    print("Compiling", flush=True)
    packages.sort(installed, home / "lib", library)
    shutil.copy(HERE / "dropped.py", home / "lib")
    _compile(python, home / "lib")
    _compile(python, library)
    _archive(library, home / "python311.zip", zipfile.ZIP_STORED)  # quicker to import from
    # With this file, Python looks nowhere else: not in the registry, nor in the user's packages.
    (home / "python311._pth").write_text("python311.zip\n.\nlib\n", "ascii", newline="\r\n")

    shutil.copytree(
        PROJECT / "sample_data", folder / "samples", ignore=shutil.ignore_patterns("*-report.*")
    )
    for path in (HERE / "folder").iterdir():
        (folder / path.name).write_text(path.read_text("ascii"), "ascii", newline="\r\n")


def _inspect(folder: Path, scratch: Path) -> None:
    for name, path in _files(folder).items():
        if len(name) > _LONGEST_PATH:
            raise SystemExit(f"{name} is longer than {_LONGEST_PATH} characters.")
        if bytes(scratch) in path.read_bytes():
            raise SystemExit(f"{name} holds the path that it was built in.")


def main() -> None:
    if not shutil.which("micromamba"):
        raise SystemExit(
            "micromamba is needed to fetch Python for Windows from conda-forge, and it is not on "
            "the PATH. Install it, and run this again."
        )
    with tempfile.TemporaryDirectory(prefix="crosstab-windows-") as name:
        scratch = Path(name)
        top, draft = scratch / "zip", scratch / ZIP.name
        try:
            _assemble(top / "crosstab", scratch)
        except subprocess.CalledProcessError as error:
            raise SystemExit(f"This failed, as told above: {' '.join(error.cmd)}") from None
        _inspect(top, scratch)
        _archive(top, draft, zipfile.ZIP_DEFLATED)
        size = draft.stat().st_size / 1e6
        if size > _MOST_MB:
            raise SystemExit(f"The zip comes to {size:.0f} MB, and {_MOST_MB} MB is the most.")
        ZIP.parent.mkdir(exist_ok=True)
        shutil.move(draft, ZIP)
        files = _files(top).values()
        unzipped = sum(path.stat().st_size for path in files) / 1e6
    print(
        f"Wrote {ZIP.relative_to(PROJECT)}: {size:.1f} MB; "
        f"unzipped, {unzipped:.0f} MB in {len(files)} files"
    )


if __name__ == "__main__":
    main()
