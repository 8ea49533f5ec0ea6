"""Builds the cores for Arm, under build/m4, and links programs with them."""

import os
import subprocess
from pathlib import Path

from sets import ROOT, Set

FOLDER = ROOT / "build/m4"
JOBS = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)

CORTEX_M4 = ["--toolchain", str(ROOT / "cmake/toolchains/cortex-m4.cmake")]
CORTEX_M4 += [f"-DCMAKE_BUILD_TYPE={os.environ.get('CMAKE_BUILD_TYPE', 'MinSizeRel')}"]
# CMake builds the cores alone for the system Generic. The programs are still Linux's.
AARCH64 = [
    *("-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_BUILD_TYPE=Release"),
    *("-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc", "-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++"),
    *("-DCMAKE_CXX_FLAGS=-fPIC", "-DCMAKE_EXE_LINKER_FLAGS=-static"),
]
LOW_MEMORY = ["-DPQCPP_LOW_MEMORY=ON"]
TRACED = ["-DPQCPP_TAINT_CHECK=ON"]


class Failure(Exception):
    """A check has failed, or a tool."""


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise Failure(f"{command[0]} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def plugin(name: str) -> Path:
    """One of test/device/plugins, for the host's QEMU."""
    sources, built = ROOT / "test/device/plugins", FOLDER / f"{name}.so"
    newest = max(source.stat().st_mtime for source in sources.iterdir())
    if not built.exists() or built.stat().st_mtime < newest:
        flags = ("-std=c++20", "-O2", "-shared", "-fPIC", "-Wall", "-Wextra", "-Wconversion")
        output_of("g++", *flags, "-Werror", sources / f"{name}.cpp", "-o", built)
    return built


def on_board(ram: str) -> list[str]:
    script = ROOT / "examples/boot/board.ld"
    layout = f"-Wl,--defsym=flashStart=0,--defsym=ramBytes={ram}"
    return ["-nostartfiles", layout, f"-Wl,--script={script}", "-lboard"]


def unused_sources(sets: list[Set]) -> str:
    """Most of a small build's time would go to these."""
    unused = ["common/rsa/"]
    if all(each.family != "hybrid" for each in sets):
        unused += ["common/curves/"]
    if all(each.name.startswith(("ML-", "SLH-DSA", "HSS", "XMSS")) for each in sets):
        unused += ["common/(aes|chacha|gf2|sort)/", "common/lattice/aes_streams", "slhdsa/sphincs"]
        unused += ["kyber/kyber", "dilithium/dilithium"]
    if all(each.name.startswith("ML-") for each in sets):
        unused += ["common/(merkle|sha2)/"]
    return "|".join(unused)


class Build:
    def __init__(self, name: str, sets: list[Set], options: list[str]) -> None:
        self.folder = FOLDER / name
        self.parts = self.folder / "test/device"
        families = ",".join(sorted({each.family for each in sets}))
        settings = [f"-DPQCPP_FAMILIES={families}", "-DPQCPP_WERROR=ON", *options]
        settings += [f"-DDEVICE_UNUSED_SOURCES={unused_sources(sets)}"]
        output_of("cmake", "-S", ROOT, "-B", self.folder, "-G", "Ninja", *settings)
        self.make("all")
        self.command = (self.parts / "link_command.txt").read_text().splitlines()

    def make(self, *targets: str) -> None:
        output_of("ninja", "-C", self.folder, "--quiet", "-k0", f"-j{JOBS}", *targets)

    def link(self, name: str, *arguments: str | Path) -> Path:
        program = self.parts / f"{name}.elf"
        libraries = ("-Wl,--start-group", *arguments, "-lpqcpp-core", "-Wl,--end-group")
        output_of(*self.command, *libraries, "-o", program)
        return program

    def program(self, each: Set, part: str, *arguments: str) -> Path:
        """That part of test/device/CMakeLists.txt, on one set."""
        names = {"SCHEME": each.scheme(), "VERIFIER": each.verifier()}
        definitions = [f"-D{macro}={name}" for macro, name in names.items() if name]
        calls = ROOT / "test/device/calls.c"
        return self.link(f"{each.identifier}.{part}", *definitions, calls, f"-l{part}", *arguments)
