"""Tabulates the inner loops of AArch64 functions, as the compiler left them.

    neon_loops.py PATTERN OBJECT...

For each loop of each function whose name matches: its instructions, how many of them use vector
registers, how many load or store through the stack pointer, and llvm-mca's cycles for one trip.
"""

import re
import subprocess
import sys
from collections.abc import Iterator

CPUS = ("cortex-a55", "cortex-a72", "neoverse-n1", "neoverse-v2")
TRIPS = 20
FUNCTION = re.compile(r"^[0-9a-f]+ <(.+)>:\n((?: +[0-9a-f]+:.*\n)+)", re.MULTILINE)
BRANCH = re.compile(r"(?:b|b\.\w+|cbn?z|tbn?z)\s.*0x([0-9a-f]+) <")
VECTOR = re.compile(r"\b[vq]\d+\b")


def output_of(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, check=True, capture_output=True, text=True).stdout


def inner_loops(listing: str) -> Iterator[list[str]]:
    """The instructions from the target of a backward branch up to it, if none of them calls."""
    rows = (line.split(":", 1) for line in listing.splitlines())
    code = {int(address, 16): text.strip() for address, text in rows}
    previous_end = -1
    for end, text in code.items():
        branch = BRANCH.match(text)
        if branch and previous_end < (start := int(branch[1], 16)) < end:
            previous_end = end
            body = [code[address] for address in code if start <= address <= end]
            if not any(re.match(r"(bl|blr|ret)\b", line) for line in body):
                yield body


def cycles(loop: list[str], cpu: str) -> str:
    source = "\n".join(["top:", *(re.sub(r"0x[0-9a-f]+ <.*", "top", line) for line in loop)])
    options = ["-mtriple=aarch64", f"-mcpu={cpu}", f"-iterations={TRIPS}"]
    if re.search(r"^xar\b", source, re.MULTILINE):
        if cpu != "neoverse-v2":  # The others lack the SHA-3 instructions.
            return "-"
        options.append("-mattr=+sha3")
    report = output_of("llvm-mca-19", *options, text=source)
    return str(round(int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / TRIPS))


def main(pattern: str, objects: list[str]) -> int:
    listing = output_of("llvm-objdump-19", "-dC", "--no-show-raw-insn", *objects)
    functions = [match for match in FUNCTION.findall(listing) if re.search(pattern, match[0])]
    columns = "{:>12} " * (3 + len(CPUS))
    print(columns.format("instructions", "vector", "stack", *CPUS))
    for name, body in functions:
        print(re.sub(r"pqcpp::\w+::", "", name)[:120])
        for loop in inner_loops(body):
            vector = sum(bool(VECTOR.search(line)) for line in loop)
            stack = sum("[sp" in line for line in loop)
            print(columns.format(len(loop), vector, stack, *(cycles(loop, cpu) for cpu in CPUS)))
    return 0 if functions else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
