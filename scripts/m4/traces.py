"""Compares the traces of two runs with different secrets: see test/device/trace/traced.c."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from builds import Build, Failure, on_board, output_of
from emulator import BOARD, plugin_option
from sets import Set

# The exit statuses of traced.c.
STATUSES = {3: "an operation fails", 5: "a secret is the same in both runs"}
OUT_OF_ROOM = 4
PLANTED = {"branch": "a branch depends on a secret", "address": "an address depends on a secret"}


class Machine(NamedTuple):
    name: str
    backend: str
    emulator: list[str]  # The program follows.
    link_options: list[str]


CORTEX_M4 = Machine("m4", "m4", [*BOARD, "-kernel"], on_board("4M"))
CORTEX_A72 = Machine("neon", "neon", ["qemu-aarch64", "-cpu", "cortex-a72"], [])
WITH_SHA3 = Machine("neon, SHA-3", "neon", ["qemu-aarch64", "-cpu", "max,sve=off,pauth=off"], [])


def compare(
    build: Build, comparer: Path, machine: Machine, each: Set, part: str = "traced"
) -> subprocess.CompletedProcess[str]:
    program = build.program(each, part, *machine.link_options)
    emulator, *options = machine.emulator
    command = [emulator, "-plugin", plugin_option(comparer), *options, str(program)]
    environment = os.environ | {"PQCPP_BACKEND": machine.backend}
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


def check(build: Build, comparer: Path, machine: Machine, each: Set) -> str:
    result = compare(build, comparer, machine, each)
    if result.returncode == OUT_OF_ROOM:
        return "not run: its keys and workspace are over 2 MB"
    if result.returncode != 0 or "agree" not in result.stdout:
        fault = STATUSES.get(result.returncode, result.stderr or f"status {result.returncode}")
        raise Failure(" ".join(output_of("arm-none-eabi-c++filt", "-p", *fault.split()).split()))
    return result.stdout.strip()


def check_planted(build: Build, comparer: Path, machine: Machine, each: Set) -> str:
    for leak, message in PLANTED.items():
        result = compare(build, comparer, machine, each, f"traced_{leak}")
        if result.returncode == 0 or message not in result.stderr:
            raise Failure(f"the planted {leak} is missed: {result.stdout}{result.stderr}".strip())
    return "a planted branch and a planted address are found"
