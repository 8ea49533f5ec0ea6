"""Fails if an instruction that only the AVX2 back end may use lies in any other function.

    avx_containment.py OBJDUMP OBJECT...

It goes by the function's name, not by its file: the linker keeps one copy of an inline function,
from whichever file it likes, and a static initialiser runs on every CPU.
"""

import re
import sys

from object_code import instructions

# Everything with a VEX or EVEX prefix, and POPCNT. TZCNT is allowed: an old CPU runs it as BSF.
WIDER = re.compile(
    r"(v[a-z]\w+|(andn|bextr|blsi|blsmsk|blsr|bzhi|mulx|pdep|pext|rorx|sarx|shlx|shrx|popcnt)[lq]?)\b"
)
BACK_END = re.compile(r"\bpqcpp::(\w+::)*avx2::")


def main(objdump: str, objects: list[str]) -> int:
    inside = outside = 0
    for instruction in instructions(objdump, objects):
        if not WIDER.match(instruction.text):
            continue
        if BACK_END.search(instruction.function):
            inside += 1
        else:
            outside += 1
            print(f"{instruction.path}: {instruction.function} needs AVX2: {instruction.text}")
    print(f"{outside} such instructions outside the AVX2 back end, and {inside} inside")
    return 0 if inside and not outside else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
