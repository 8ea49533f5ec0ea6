"""The manual's tables of schemes, sizes, levels and OIDs agree with the library."""

import json
import re
import unittest
from pathlib import Path

from harness import main, run

ROOT = Path(__file__).resolve().parents[2]
ARC = re.search(r"^    ([\d.]+)$", (ROOT / "docs/schemes.md").read_text("utf-8"), re.M)[1]
SCHEMES = {each["name"]: each for each in json.loads(run("list", "--json")[1])}

FIELDS = {
    "Level": ["level"],
    "NIST level": ["level"],
    "Public key": ["public_key_bytes"],
    "Private key": ["private_key_bytes"],
    "Seed": ["seed_bytes"],
    "Secret": ["shared_secret_bytes"],
    "Ciphertext": ["output_bytes"],
    "Signature": ["output_bytes"],
    "Ciphertext or signature": ["output_bytes"],
    "Public key, ciphertext": ["public_key_bytes", "output_bytes"],
}
# Where a row stands for several sets, a pattern of their names.
ROWS_FOR_SEVERAL = {
    "frodo.md": "e?FrodoKEM-{}-.*",
    "mceliece.md": "{}f?",
    "slhdsa.md": r"(SLH-DSA|SPHINCS\+)-.*-{}(-.*)?",
}


def tables(page):
    """Each row of each table, by its columns' names."""
    for table in re.findall(r"(?:^\|.*\n)+", page.read_text("utf-8"), re.M):
        head, _, *rows = (
            [c.strip(" `") for c in line.split("|")[1:-1]] for line in table.splitlines()
        )
        yield [dict(zip(head, row, strict=True)) for row in rows]


def number_in(cell):
    """The sum in "134 + 480", or else the last number, as in "about 655, in a buffer of 690"."""
    numbers = [int(n.replace(",", "")) for n in re.findall(r"\d+(?:,\d{3})*", cell)]
    return sum(numbers) if "+" in cell else numbers[-1]


def rows_of_sizes():
    for page in sorted(ROOT.glob("docs/families/*.md")):
        if page.name == "hash-based.md":  # Its sizes are a key's, and not a scheme's.
            continue
        for row in (
            row for table in tables(page) for row in table if "Private key" in row or "Class" in row
        ):
            pattern = ROWS_FOR_SEVERAL.get(page.name, "{}").format(
                re.escape(next(iter(row.values())))
            )
            yield row, [each for name, each in SCHEMES.items() if re.fullmatch(pattern, name)]


class Tables(unittest.TestCase):
    def test_sizes_and_levels(self):
        for row, schemes in rows_of_sizes():
            self.assertTrue(schemes, f"no scheme has the name in {row}")
            for scheme in schemes:
                facts = scheme | {
                    "output_bytes": scheme["ciphertext_bytes"] or scheme["signature_bytes"]
                }
                cells = (
                    row | {"Ciphertext": row["eFrodoKEM's"]}
                    if scheme["name"].startswith("eFrodo")
                    else row
                )
                for column in cells.keys() & FIELDS.keys():
                    for field in FIELDS[column]:
                        with self.subTest(scheme=scheme["name"], column=column):
                            self.assertEqual(number_in(cells[column]), facts[field])

    def test_whole_oids(self):
        for row, schemes in rows_of_sizes():
            if "OID" in row:
                oid = re.sub(r"\[?\*arc\*(\]\(.*?\))?", ARC, row["OID"]).split()[0].rstrip(",")
                self.assertEqual([oid], [scheme["oid"] for scheme in schemes])

    def test_every_set_has_its_sizes(self):
        described = {scheme["name"] for _, schemes in rows_of_sizes() for scheme in schemes}
        rest = [
            name
            for name, each in SCHEMES.items()
            if name not in described and "Stateful" not in each["features"]
        ]
        self.assertEqual([name for name in rest if not re.fullmatch(r"mceliece\d+pcf?", name)], [])

    def test_every_family_has_its_status(self):
        (rows,) = (t for t in tables(ROOT / "docs/schemes.md") if "Family" in t[0])
        stated = {
            (re.match(r"\[(.*?)\]", row["Family"])[1], status)
            for row in rows
            for status in re.findall("Standard|Draft|Legacy|Weakened|Broken", row["Status"])
        }
        self.assertEqual(stated, {(each["family"], each["status"]) for each in SCHEMES.values()})

    def test_the_changelog_and_the_port_have_this_version(self):
        version = run("--version")[1].split()[1]
        port = json.loads((ROOT / "packaging/vcpkg/pqcpp/vcpkg.json").read_text("utf-8"))
        self.assertEqual(port["version"], version)
        self.assertIn(f"\n## {version}\n", (ROOT / "CHANGELOG.md").read_text("utf-8"))


if __name__ == "__main__":
    main()
