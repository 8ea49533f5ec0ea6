"""Fails if an instruction of the AVX2 or the AVX-512 back end lies in a function outside it.

    avx_containment.py OBJDUMP OBJECT...

It goes by the function's name, not by its file: the linker keeps one copy of an inline function,
from whichever file it likes, and a static initialiser runs on every CPU.
"""

import re
import sys

from object_code import instructions

# Everything with a VEX or EVEX prefix, and POPCNT. TZCNT is allowed: an old CPU runs it as BSF.
AVX2 = re.compile(
    r"(v[a-z]\w+|(andn|bextr|blsi|blsmsk|blsr|bzhi|mulx|pdep|pext|rorx|sarx|shlx|shrx|popcnt)[lq]?)\b"
)
# Its own registers, and what else a compiler emits for it on shorter vectors.
AVX512 = re.compile(
    r"%(zmm|k[0-7]|[xy]mm(1[6-9]|[23][0-9]))|\{1to|"
    r"^v(pternlog|pro[lr]|perm[it]2|permb|permw|pmadd52|gf2p8|movdq[au][0-9]|p(and|andn|or|xor)[dq])"
)
# An older objdump leaves some names mangled. Each further Z stands for an enclosing function.
MANGLED = r"^_Z+NK?5pqcpp\w*"
LEVELS = (
    ("AVX-512", AVX512.search, re.compile(rf"\bpqcpp::(\w+::)*avx512::|{MANGLED}6avx512")),
    ("AVX2", AVX2.match, re.compile(rf"\bpqcpp::(\w+::)*avx(2|512)::|{MANGLED}(4avx2|6avx512)")),
)


def main(objdump: str, objects: list[str]) -> int:
    inside = outside = 0
    for instruction in instructions(objdump, objects):
        for name, needs, back_end in LEVELS:
            if not needs(instruction.text):
                continue
            if back_end.search(instruction.function):
                inside += 1
            else:
                outside += 1
                print(
                    f"{instruction.path}: {instruction.function} needs {name}: {instruction.text}"
                )
            break
    print(f"{outside} such instructions outside their back end, and {inside} inside")
    return 0 if inside and not outside else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
