"""Every link of the manual leads to a page of the manual, and to a heading that it has.

    links.py FOLDER

The folder is the checkout, or where the manual is installed. Sources are not installed, so a page
names them and does not link to them.
"""

import re
import sys
from pathlib import Path

TOP_PAGES = ("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md", "LICENSE")


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def dead_links(page, manual):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        if target not in manual or (anchor and anchor not in anchors(target)):
            yield f"{page}: {link}"


def main():
    root = Path(sys.argv[1]).resolve()
    manual = {*(root / name for name in TOP_PAGES), *root.glob("docs/**/*.*")}
    dead = [f"{file} is missing" for file in manual if not file.is_file()] or [
        link for page in sorted(manual) if page.suffix == ".md" for link in dead_links(page, manual)
    ]
    sys.exit("\n".join(dead) or 0)


if __name__ == "__main__":
    main()
