"""Fails on what Doxygen lets pass without a comment: enumerators, and classes without members.

undocumented.py XML_FOLDER
"""

import sys
from pathlib import Path
from xml.etree import ElementTree

PATHS_AND_NAMES = (
    (".//enumvalue", "name"),
    ("compounddef[@kind='class'][@prot='public']", "compoundname"),
    ("compounddef[@kind='struct'][@prot='public']", "compoundname"),
)


def is_documented(element: ElementTree.Element) -> bool:
    return any(element.findall(f"{part}description/*") for part in ("brief", "detailed"))


def undocumented_in(file: Path) -> list[str]:
    tree = ElementTree.parse(file)
    for private in tree.findall(".//memberdef[@prot='private']"):
        private.clear()
    return [
        f"{element.findtext(name)}, in {tree.findtext('compounddef/compoundname')}"
        for path, name in PATHS_AND_NAMES
        for element in tree.findall(path)
        if not is_documented(element)
    ]


def main() -> int:
    files = sorted(Path(sys.argv[1]).glob("*.xml"))
    names = [name for file in files for name in undocumented_in(file)]
    for name in names:
        print(f"Not documented: {name}", file=sys.stderr)
    return 1 if names or not files else 0


if __name__ == "__main__":
    sys.exit(main())
