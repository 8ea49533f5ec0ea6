"""The parameter sets of the C interface, and the tables of kat/ that know them."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

Row = dict[str, str]

ROOT = Path(__file__).resolve().parents[2]


class Set(NamedTuple):
    name: str
    identifier: str  # In core_schemes.h.
    kind: str  # Likewise: KEM, SIGNATURE or VERIFIER.
    family: str  # In cmake/Families.cmake.

    def scheme(self) -> str | None:
        return None if self.kind == "VERIFIER" else f"pqcpp_{self.identifier}"

    def verifier(self) -> str | None:
        return None if self.kind == "KEM" else f"pqcpp_{self.identifier}_verifier"


def rows_of(path: Path, family: str) -> list[Row]:
    with path.open(newline="") as file:
        return [row | {"family": family} for row in csv.DictReader(file, delimiter="\t")]


DIGESTS = [
    row
    for path in sorted(ROOT.glob("kat/digests/*.tsv"))
    for row in rows_of(path, path.stem.replace("sphincs", "slhdsa"))
]
ACVP_CASES = rows_of(ROOT / "kat/acvp.tsv", "slhdsa")
STATEFUL = {"HSS": "lms", "HSS-SHA256": "lms", "XMSS": "xmss", "XMSSMT": "xmss"}


def spelling(name: str) -> str:
    return re.sub(r"[-_.]", "", name.lower().replace("+", "plus"))


def all_sets() -> list[Set]:
    families = {row["name"]: row["family"] for row in DIGESTS + ACVP_CASES} | STATEFUL
    names = {spelling(name): name for name in families}
    header = (ROOT / "include/pqcpp/core_schemes.h").read_text()
    return [
        Set(name := names[spelling(identifier)], identifier, kind, families[name])
        for kind, identifier in re.findall(r"^PQCPP_(KEM|SIGNATURE|VERIFIER)\((\w+)", header, re.M)
    ]


def has_low_memory_mode(each: Set) -> bool:
    sources = ROOT.glob(f"src/**/{each.family}/*.*")
    return any("kLowMemory" in source.read_text() for source in sources)
