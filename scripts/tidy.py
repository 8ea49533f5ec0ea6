"""Runs clang-tidy over the given sources, on every core.

    tidy.py BUILD SOURCE...

Most of the time goes to the headers of Crypto++, GoogleTest and the standard library, so sources of
one target are included into one unit. A unit that fails, as when two sources use one name, is taken
apart: only what a source gives when checked alone is reported.

A source is checked once, on the fastest back end. The lane types and the primitives are checked on
the other back ends too, whose headers nothing else would read. A source that this configuration
does not build borrows the flags of its nearest neighbour.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

Flags = tuple[str, ...]

ROOT = Path(__file__).resolve().parents[1]
SOURCES_IN_A_UNIT = 12
# The vectors' tests are in the configuration only if their folder is given, and else lack these.
FOLDERS = ("PQCPP_ACVP", "PQCPP_EXAMPLE_KEYS", "PQCPP_MORE_VECTORS", "PQCPP_UNPACKED")
DEFINITIONS = () if os.environ.get("PQCPP_VECTORS") else tuple(f'{name}=""' for name in FOLDERS)
SHARED_FLAGS = (
    "-I",
    "-DPQCPP_BUILT_BACKENDS",
    "-DPQCPP_ENCRYPTION_FIXTURES",
    "-DPQCPP_X509_FIXTURES",
)
# A program's entry point would collide with the next one's.
HAS_MAIN = re.compile(r"^int main\(", re.M)
# A Cortex-M4 has none, so nothing includes these there.
NEED_HARDWARE_DOUBLES = ("double_inverses.h", "hardware_double.h")


class Unit(NamedTuple):
    sources: list[Path]
    flags: Flags


def read_flags(build: Path) -> dict[Path, Flags]:
    """Back ends are listed slowest first, so a source's last entry is its fastest."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if "pqcpp_native" not in entry["command"] and not source.is_relative_to(build.resolve()):
            words = shlex.split(entry["command"])
            flags[source] = tuple(words[1 : words.index("-o")])
    return flags


def back_ends() -> list[str]:
    return sorted(path.name for path in (ROOT / "src/common/simd").iterdir() if path.is_dir())


def cortex_m4_flags() -> Flags:
    """Clang has no libraries for bare metal, so it reads the headers of GCC's."""
    cpu = ("-mcpu=cortex-m4", "-mthumb")
    command = ["arm-none-eabi-g++", *cpu, "-E", "-v", "-xc++", os.devnull]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    folders = re.findall(r"^ (\S+/arm-none-eabi/include\S*)$", log, re.M)
    return ("--target=arm-none-eabi", *cpu, *(f"-isystem{folder}" for folder in folders))


def on_back_end(name: str, flags: Flags) -> Flags:
    return (
        *(flag for flag in flags if not flag.startswith(("-DPQCPP_TARGET", "-DPQCPP_BUILT"))),
        f"-DPQCPP_TARGET_{name.upper()}",
        f"-DPQCPP_BUILT_BACKENDS=pqcpp::Backend::k{name.capitalize()}",
        *(["--target=aarch64-linux-gnu"] if name == "neon" else []),
        *(cortex_m4_flags() if name == "m4" else []),
    )


def is_for_back_ends(source: Path) -> bool:
    return "PQCPP_BEGIN_BACKEND" in source.read_text()


def flags_of(source: Path, known: dict[Path, Flags]) -> Flags:
    if source in known:
        return known[source]
    wanted = '"common/simd/target.h"' in source.read_text() or is_for_back_ends(source)
    alike = [other for other in known if ("-DPQCPP_TARGET_" in " ".join(known[other])) == wanted]
    nearest = max(alike, key=lambda other: len(Path(os.path.commonpath([source, other])).parts))
    # The neighbour may need less of the tree.
    paths = {flag for flags in known.values() for flag in flags if flag.startswith(SHARED_FLAGS)}
    flags = (*known[nearest], *sorted(paths))
    is_own_test = wanted and source.parent.name in back_ends()
    return on_back_end(source.parent.name, flags) if is_own_test else flags


def units_of(sources: list[Path], known: dict[Path, Flags]) -> list[Unit]:
    units = []
    groups: dict[Flags, list[Path]] = defaultdict(list)
    for source in sorted(sources):
        if HAS_MAIN.search(source.read_text()):
            units.append(Unit([source], flags_of(source, known)))
        else:
            groups[flags_of(source, known)].append(source)
    for flags, group in groups.items():
        for start in range(0, len(group), SOURCES_IN_A_UNIT):
            units.append(Unit(group[start : start + SOURCES_IN_A_UNIT], flags))
    return units


def other_back_ends(sources: list[Path], known: dict[Path, Flags]) -> list[Unit]:
    """One unit for each folder of src/common/simd that the configuration's sources do not reach."""
    common = ROOT / "src/common"
    primitives = [
        source
        for source in sorted(sources)
        if source.is_relative_to(common) and is_for_back_ends(source)
    ]
    if not primitives:
        return []
    flags = flags_of(primitives[0], known)
    parts = sorted(common.glob("simd/*.h")) + primitives
    others = [name for name in back_ends() if f"-DPQCPP_TARGET_{name.upper()}" not in flags]
    for_m4 = [part for part in parts if part.name not in NEED_HARDWARE_DOUBLES]
    return [Unit(for_m4 if name == "m4" else parts, on_back_end(name, flags)) for name in others]


def run_tidy(unit: Unit, folder: Path) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=folder) as whole:
        whole.writelines(f'#include "{source}"\n' for source in unit.sources)
        whole.flush()
        is_alone = len(unit.sources) == 1 and unit.sources[0].suffix == ".cpp"
        command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
        command += [str(unit.sources[0]) if is_alone else whole.name, "--", *unit.flags]
        command += [f"-D{definition}" for definition in DEFINITIONS]
        return subprocess.run(command, capture_output=True, text=True, check=False)


def findings(unit: Unit, folder: Path) -> int:
    """Prints them, and returns the number of sources that have any."""
    result = run_tidy(unit, folder)
    if result.returncode == 0:
        return 0
    if len(unit.sources) == 1:
        print(result.stdout or result.stderr, flush=True)
        return 1
    erring = set(re.findall(r"^(.+?):\d+:\d+: error", result.stdout, re.M))
    apart = [source for source in unit.sources if str(source) in erring]
    if len(apart) in {0, len(unit.sources)}:
        apart = unit.sources[: len(unit.sources) // 2]
    rest = [source for source in unit.sources if source not in apart]
    return sum(findings(Unit(part, unit.flags), folder) for part in (apart, rest))


def main(build: Path, names: list[str]) -> int:
    sources = [Path(name).resolve() for name in names]
    known = read_flags(build)
    units = other_back_ends(sources, known) + units_of(sources, known)
    units.sort(key=lambda unit: -len(unit.sources))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = sum(pool.map(lambda unit: findings(unit, build), units))
    print(f"clang-tidy: findings in {failed} of {len(sources)} sources")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
