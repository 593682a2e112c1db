"""Checks that each folder of the core includes only the folders below it.

The order is read from the table in docs/architecture.md, so that page cannot go out of date.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs" / "architecture.md"


def layers() -> list[str]:
    """The folders, from the top down."""
    section = PAGE.read_text(encoding="utf-8").split("### The core's layers")[1].split("\n#")[0]
    return re.findall(r"^\| `(\w+)/` \|", section, flags=re.MULTILINE)


def faults(core: Path) -> Iterator[str]:
    order = layers()
    for path in sorted(core.glob("*/**/*")):
        name = path.relative_to(core)
        if path.suffix not in {".c", ".h", ".S", ".inc"}:
            continue
        if name.parts[0] not in order:
            yield f"{name}: its folder is not in the table of layers"
            continue
        allowed = order[order.index(name.parts[0]) :]
        text = path.read_text(encoding="utf-8")
        for folder, file in re.findall(r'^\s*#\s*include "([^"/]+)/([^"]+)"', text, re.MULTILINE):
            if folder not in allowed:
                yield f"{name} includes {folder}/{file}, which is not below it"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
