"""Runs a set's known answers on the board, and says what its operations cost there."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import answers
from builds import Build, on_board, output_of
from emulator import Cost, booted
from object_checks import require_freestanding
from sets import Set

RAM = "640K"
# The mangled names of the functions in these namespaces, and of the lambdas in them.
HASHING = re.compile(r"_Z+NK?5pqcpp(6keccak|4sha2|3aes|6haraka)")
OPERATIONS = {
    "KEM": ("keypair", "encapsulate", "decapsulate"),
    "SIGNATURE": ("keypair", "sign", "verify"),
    "VERIFIER": ("verify",),
}
HEADING = (
    f"{'Set':35}{'Operation':12}{'Instructions':>15}{'Hashing':>8}{'RAM':>9}{'= Stack':>9}"
    f"{'+ Workspace':>12}{'Code':>9}  Reproduces"
)


class Figures(NamedTuple):
    """Instructions are a mean over the calls, and memory is the most of any, in bytes."""

    name: str
    operation: str
    calls: int
    instructions: int
    hashing_share: float
    ram: int
    stack: int
    workspace: int
    code: int  # Of the verifier alone for `verify`, and otherwise of the whole scheme.
    reproduces: str

    def line(self) -> str:
        return (
            f"{self.name:35}{self.operation:12}{self.instructions:15,}{self.hashing_share:8.0%}"
            f"{self.ram:9,}{self.stack:9,}{self.workspace:12,}{self.code:9,}  {self.reproduces}"
        )


class Measured(NamedTuple):
    ram_needed: int
    figures: list[Figures]  # Empty if the set does not fit.
    profile: list[str]


class Method(NamedTuple):
    first_record_only: bool
    stored_signature: bool
    profile: bool


def linked_alone(build: Build, each: Set, kind: str) -> Path:
    """The operations of that kind and all that they call, memcpy() too, with no program."""
    roots = [each.verifier(), None if kind == "VERIFIER" else each.scheme()]
    roots += [f"pqcpp_{name}{end}" for name in OPERATIONS[kind] for end in ("", "_workspace")]
    kept = [f"-Wl,--require-defined={root}" for root in roots if root]
    return build.link(f"{each.identifier}.{kind.lower()}", "-nostartfiles", "-Wl,-e,0", *kept)


def flash_bytes(program: Path) -> int:
    text, data = output_of("arm-none-eabi-size", program).splitlines()[1].split()[:2]
    return int(text) + int(data)


def symbol_sizes(program: Path) -> Counter[str]:
    listing = output_of("arm-none-eabi-nm", "--size-sort", "--print-size", program).splitlines()
    by_address = {at: (name, int(size, 16)) for at, size, _, name in map(str.split, listing)}
    return Counter(dict(by_address.values()))  # A constructor has two names.


def largest(title: str, amounts: Counter[str], divisor: int = 1) -> list[str]:
    names, counts = zip(*amounts.most_common(25), strict=True)
    readable = output_of("arm-none-eabi-c++filt", "--no-params", *names).splitlines()
    return [f"\n{title}"] + [
        f"{count // divisor:15,}{count / amounts.total():7.1%}  "
        + re.sub(r"pqcpp::|m4::|\(anonymous namespace\)::", "", name)[:130]
        for name, count in zip(readable, counts, strict=True)
    ]


def figures_of(name: str, operation: str, cost: Cost, code: int, reproduces: str) -> Figures:
    total = cost.instructions.total()
    hashing = sum(count for function, count in cost.instructions.items() if HASHING.match(function))
    work = (cost.calls, total // cost.calls, round(hashing / total, 3))
    memory = (cost.stack + cost.workspace, cost.stack, cost.workspace)
    return Figures(name, operation, *work, *memory, code, reproduces)


def measure(build: Build, counter: Path, each: Set, method: Method) -> Measured:
    server = build.program(each, "server", *on_board(RAM))
    require_freestanding(server)
    with booted(server, counter) as device:
        measured = Measured(device.description.ram_needed(), [], [])
        if measured.ram_needed > device.description.ram:
            return measured
        if method.stored_signature:
            reproduces = answers.check_stored_signature(device, each.name)
        else:
            reproduces = answers.check(device, each.name, method.first_record_only)

    kinds = {name: "VERIFIER" if name == "verify" else each.kind for name in device.costs}
    programs = {kind: linked_alone(build, each, kind) for kind in set(kinds.values())}
    for operation, cost in device.costs.items():
        code = flash_bytes(programs[kinds[operation]])
        measured.figures.append(figures_of(each.name, operation, cost, code, reproduces))
        if method.profile:
            title = f"Instructions of {each.name}, {operation}"
            measured.profile.extend(largest(title, cost.instructions, cost.calls))
    if method.profile:
        for program in programs.values():
            measured.profile.extend(largest(f"Bytes of {program.name}", symbol_sizes(program)))
    return measured
