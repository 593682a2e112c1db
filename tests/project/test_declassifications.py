"""docs/security.md accounts for every place where the core makes a secret value public."""

import collections
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORE = ROOT / "falcon_c"


def test_the_table_lists_each_declassification():
    page = (ROOT / "docs" / "security.md").read_text(encoding="utf-8")
    listed = collections.Counter()
    for file, places in re.findall(r"^\| `(\w+/\w+\.[ch])` \| (\d+) \|", page, flags=re.MULTILINE):
        listed[file] += int(places)

    found = collections.Counter()
    for source in set(CORE.rglob("*.[ch]")) - {CORE / "base" / "ct.h"}:
        text = source.read_text(encoding="utf-8")
        for _ in re.finditer(r"\b(DECLASSIFY|ct_declassify|VALGRIND_\w+)\(", text):
            found[source.relative_to(CORE).as_posix()] += 1
    assert found
    assert listed == found
