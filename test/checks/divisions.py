"""Fails if object code divides integers, since a division's time depends on its operands.

    divisions.py OBJDUMP OBJECT...

The cores divide nothing at run time, not even public numbers, so there is no list of exceptions.
"""

import re
import sys

from object_code import instructions

# x86, Arm and s390x instructions; then calls to the compiler's routines.
DIVISION = re.compile(
    r"^(i?div[bwlq]?|[su]div\w*|d|dr|dl|dlr|dlgr?|dsgf?r?) "
    r"|__u?(div|mod|divmod)[sdt]i[34]|__aeabi_u?[il]div"
)


def main(objdump: str, objects: list[str]) -> int:
    scanned = found = 0
    for instruction in instructions(objdump, objects):
        scanned += 1
        if DIVISION.search(instruction.text):
            found += 1
            print(f"{instruction.path}: {instruction.function} divides: {instruction.text}")
    print(f"{found} divisions in {scanned} instructions")
    return 0 if scanned and not found else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
