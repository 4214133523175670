"""The licences of what the folder holds, and their index."""

import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

_COPYLEFT = re.compile(r"GPL|General Public|MPL|Mozilla|EPL|Eclipse|CDDL|EUPL")
_HEADING = "Software that comes with crosstab. Each licence is in the folder of that name.\n"
_NOTES = """
Built into those:

- selectolax holds Lexbor, copyright Alexander Borisov, under the Apache
  License 2.0. Its text is in tzdata\\LICENSE_APACHE.txt.
- numpy holds OpenBLAS, LAPACK and the GCC runtime library. The last is under
  the GPL with the GCC Runtime Library Exception, which puts no terms on the
  programs that use it. See numpy\\LICENSE.txt.
- numpy and pandas hold a copy of Microsoft's C++ runtime. See vc14_runtime.
- Python credits the code that it incorporates at
  https://docs.python.org/3.11/license.html
"""


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    licence: str
    texts: dict[str, Path]  # by the name that each is to have


def texts_in(folder: Path, wanted: str = "") -> dict[str, Path]:
    """Flat names keep the paths short, and .txt opens with a double-click."""
    found = {}
    for path in sorted(folder.rglob("*"), key=lambda path: (len(path.parts), path)):
        parts = path.relative_to(folder).parts
        is_text = path.is_file() and path.suffix.lower() not in (".rtf", ".docx")
        if is_text and re.search(wanted, "/".join(parts), re.IGNORECASE):
            name = "-".join([part for part in parts if part.lower() != "licenses"][-2:])
            name = re.sub(r"\.(txt|md|rst)$", "", name, flags=re.IGNORECASE)
            while f"{name}.txt" in found:
                name += "_"
            found[f"{name}.txt"] = path
    return found


def write(components: Sequence[Component], folder: Path) -> None:
    lines = [_HEADING]
    for one in sorted(components, key=lambda one: one.name):
        if not one.texts or not one.licence:
            raise SystemExit(f"{one.name} comes without its licence, so it cannot be shipped.")
        if _COPYLEFT.search(one.licence):
            raise SystemExit(f"{one.name} is copyleft ({one.licence}), so it cannot be shipped.")
        (folder / one.name).mkdir(parents=True)
        for name, path in one.texts.items():
            shutil.copyfile(path, folder / one.name / name)
        lines.append(f"{one.name:17}{one.version:14}{one.licence}")
    (folder / "INDEX.txt").write_text("\n".join([*lines, _NOTES]), "utf-8", newline="\r\n")
