"""What object code must not have: a heap, the C++ run-time library, Crypto++, or a division."""

import subprocess
import sys
from pathlib import Path

from builds import Build, Failure, output_of
from sets import ROOT

FORBIDDEN = ("operator new", "operator delete", "malloc", "__cxa_", "CryptoPP")
PLANTED_DIVISIONS = ("plantedRemainder", "plantedFloatQuotient", "plantedDoubleRoot")


def forbidden_in(path: Path) -> list[str]:
    """A weak reference, as GCC's to __cxa_pure_virtual, links nothing."""
    listing = output_of("arm-none-eabi-nm", "--demangle", path).splitlines()
    symbols = "\n".join(line for line in listing if not line.lstrip().startswith("w "))
    return [pattern for pattern in FORBIDDEN if pattern in symbols]


def require_freestanding(path: Path) -> None:
    if found := forbidden_in(path):
        raise Failure(f"{path.name} is not freestanding: it has {', '.join(found)}")


def scan_for_divisions(path: Path) -> subprocess.CompletedProcess[str]:
    scan = (sys.executable, "-B", ROOT / "test/checks/divisions.py", "arm-none-eabi-objdump", path)
    return subprocess.run(scan, stdout=subprocess.PIPE, text=True, check=False)


def check_library(build: Build) -> str:
    planted, library = build.parts / "libplanted.a", build.folder / "libpqcpp-core.a"
    reported = " ".join([*forbidden_in(planted), scan_for_divisions(planted).stdout])
    if missed := [fault for fault in FORBIDDEN + PLANTED_DIVISIONS if fault not in reported]:
        raise Failure(f"the checks miss what is planted: {', '.join(missed)}")
    require_freestanding(library)
    scan = scan_for_divisions(library)
    if scan.returncode != 0:
        raise Failure(scan.stdout.strip())
    return f"no heap, C++ run-time library or Crypto++; {scan.stdout.strip()}"
