"""Prepares a copy of a program, with its symbols, for two faults of Bochs 2.7.

    bochs_faults.py PROGRAM

Its GF2P8AFFINEQB complements the result. That instruction ends with a byte that it adds to its
result, so this complements each such byte. Its ADOX does not carry as it should, so this makes the
program find no ADX. The code with ADX is that of the back end avx2, which the host tests.
"""

import re
import subprocess
import sys
from pathlib import Path

FUNCTION = re.compile(r"([0-9a-f]+) <(.*)> \(File Offset: 0x([0-9a-f]+)\):$")
AFFINE = re.compile(r"\s*([0-9a-f]+):\t([0-9a-f ]+)\tvgf2p8affineqb ")
CPU_HAS_ADX = "_ZN5pqcpp9cpuHasAdxEv"
RETURN_FALSE = bytes.fromhex("31c0c3")  # xor eax, eax; ret


def main(program: Path) -> None:
    command = ["objdump", "--disassemble", "--file-offsets", "--insn-width=15", str(program)]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    code = bytearray(program.read_bytes())
    shift = 0
    for line in listing.splitlines():
        if function := FUNCTION.match(line):
            offset = int(function[3], 16)
            shift = offset - int(function[1], 16)
            if function[2] == CPU_HAS_ADX:
                code[offset : offset + len(RETURN_FALSE)] = RETURN_FALSE
        elif affine := AFFINE.match(line):
            code[int(affine[1], 16) + shift + len(affine[2].split()) - 1] ^= 0xFF
    program.write_bytes(code)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
