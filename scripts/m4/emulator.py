"""Runs test/device/server.c under QEMU, which has the protocol, and keeps what each call costs."""

import struct
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import IO, NamedTuple

from builds import Failure
from generators import Draw

BOARD = [
    *("qemu-system-arm", "-machine", "mps2-an386", "-semihosting"),
    *("-display", "none", "-monitor", "none", "-serial", "none"),
]
WANTS_RANDOM_BYTES = 1


class Call(IntEnum):
    GENERATE = 0
    ENCAPSULATE = 1
    DECAPSULATE = 2
    SIGN = 3
    SIGN_DETERMINISTICALLY = 4
    VERIFY = 5


class Description(NamedTuple):
    """In bytes."""

    public_key: int
    private_key: int
    output: int
    shared_secret: int
    generation_work: int
    public_work: int
    private_work: int
    pool: int
    ram: int

    def ram_needed(self) -> int:
        """For the largest of the three operations, with its keys, its output and the stack."""
        largest = max(
            self.public_key + self.private_key + self.generation_work,
            self.public_key + self.output + self.public_work,
            self.private_key + self.output + self.private_work,
        )
        return largest + self.ram - self.pool


class Reply(NamedTuple):
    status: int
    first: bytes
    second: bytes


@dataclass
class Cost:
    """Of all the calls of one operation: the sum of their instructions, and their most memory."""

    calls: int = 0
    instructions: Counter[str] = field(default_factory=Counter)  # By mangled name.
    stack: int = 0
    workspace: int = 0


class Device:
    def __init__(self, process: subprocess.Popen[bytes], counts: IO[str]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.requests, self.replies, self.console = process.stdin, process.stdout, process.stderr
        self.counts = counts
        self.costs: dict[str, Cost] = {}
        self.description = Description(*(self.word() for _ in Description._fields))

    def read(self, size: int) -> bytes:
        data = self.replies.read(size)
        if len(data) != size:
            raise Failure(f"the emulator ended: {self.console.read().decode().strip()}")
        return data

    def word(self) -> int:
        return int.from_bytes(self.read(4), "little")

    def send(self, data: bytes) -> None:
        self.requests.write(data)
        self.requests.flush()

    def call(self, call: Call, *inputs: bytes, draw: Draw | None = None, cost: str = "") -> Reply:
        """The inputs are a key, a ciphertext or signature, a message and a context. `cost` names
        the operation that the call counts towards."""
        strings = (*inputs, b"", b"", b"", b"")[:4]
        self.send(struct.pack("<I", call))
        self.send(b"".join(struct.pack("<I", len(each)) + each for each in strings))
        while self.word() == WANTS_RANDOM_BYTES:
            size = self.word()
            if draw is None or len(drawn := draw(size)) != size:
                raise Failure(f"{call.name.lower()} draws more random bytes than it should")
            self.send(drawn)
        status, stack, is_erased, workspace = (self.word() for _ in range(4))
        if call != Call.VERIFY and status == 0 and not is_erased:
            raise Failure(f"{call.name.lower()} erases less stack than the {stack} bytes it uses")
        reply = Reply(status, self.read(self.word()), self.read(self.word()))
        lines = self.counts.readlines()
        if cost:
            total = self.costs.setdefault(cost, Cost())
            total.calls += 1
            total.stack, total.workspace = max(total.stack, stack), max(total.workspace, workspace)
            for count, function in map(str.split, lines):
                total.instructions[function] += int(count)
        return reply


def plugin_option(plugin: Path) -> str:
    return str(plugin).replace(",", ",,")


@contextmanager
def booted(program: Path, counter_plugin: Path) -> Iterator[Device]:
    with tempfile.NamedTemporaryFile("r") as counts:
        plugin = f"{plugin_option(counter_plugin)},output={counts.name}"
        command = [*BOARD, "-kernel", str(program), "-plugin", plugin]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
            try:
                yield Device(process, counts)
            finally:
                process.kill()
