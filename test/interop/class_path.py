"""Bouncy Castle's jars, from the class path in the variable PQCPP_BOUNCY_CASTLE."""

import os
import sys
from pathlib import Path

from harness import SKIPPED


def class_path(*parts: str) -> str:
    """With absolute paths. Skips the test unless it has each part, such as "bcpkix"."""
    given = os.environ.get("PQCPP_BOUNCY_CASTLE", "").split(os.pathsep)
    jars = [Path(each).resolve() for each in given if each]
    for part in parts:
        if not any(jar.name.startswith(part) or jar.name == "*" for jar in jars):
            print(f"Skipped: PQCPP_BOUNCY_CASTLE names no {part} jar. ./dev interop installs one.")
            sys.exit(SKIPPED)
    return os.pathsep.join(map(str, jars))
