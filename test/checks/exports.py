"""Fails if a shared library exports anything outside namespace CryptoPP::PQC.

exports.py NM LIBRARY
"""

import re
import subprocess
import sys

PUBLIC = re.compile(r"([A-Za-z -]+ (for|to) )?CryptoPP::PQC::(?!\(anonymous)")


def main(nm: str, library: str) -> int:
    listing = subprocess.run(
        [nm, "-DC", "--defined-only", library], check=True, capture_output=True, text=True
    ).stdout
    symbols = [line.split(maxsplit=2)[2] for line in listing.splitlines()]
    strays = [symbol for symbol in symbols if not PUBLIC.match(symbol)]
    print(*strays, f"{len(strays)} of {len(symbols)} exports are not public", sep="\n")
    return 0 if symbols and not strays else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
