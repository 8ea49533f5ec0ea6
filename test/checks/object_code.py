"""Reads object files through objdump."""

import re
import subprocess
from collections.abc import Iterator
from typing import NamedTuple

FUNCTION = re.compile(r"[0-9a-f]+ <(.+)>:$")
LINE = re.compile(r"\s*[0-9a-f]+:\s+(\S.*)$")


class Instruction(NamedTuple):
    path: str
    function: str
    text: str  # An instruction, or the relocation of the one before it.


def instructions(objdump: str, arguments: list[str]) -> Iterator[Instruction]:
    """Each argument is a file, or a CMake list of files."""
    for path in (path for argument in arguments for path in argument.split(";")):
        listing = subprocess.run(
            [objdump, "-drC", "--no-show-raw-insn", path],
            check=True,
            capture_output=True,
            text=True,
        ).stdout
        function = ""
        for line in listing.splitlines():
            if match := FUNCTION.match(line):
                function = match[1]
            elif match := LINE.match(line):
                yield Instruction(path, function, " ".join(match[1].split()))
