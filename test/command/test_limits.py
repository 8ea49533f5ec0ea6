"""Each limit refuses in little memory and time, and work grows in step with the input."""

import re
import resource
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import COMMAND, CommandTest, main, run

MEMORY = 192 << 20


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def der(tag, *parts):
    contents = b"".join(parts)
    size = len(contents).to_bytes(4, "big").lstrip(b"\0")
    return (
        bytes([tag])
        + (bytes([len(contents)]) if len(contents) < 128 else bytes([128 + len(size)]) + size)
        + contents
    )


def algorithm(oid, *parameters):
    return der(0x30, der(6, bytes.fromhex(oid)), *parameters)


# An emulator or a sanitizer cannot start under the cap.
@unittest.skipUnless(
    run("--version", preexec_fn=capped)[0] == 0 and len(COMMAND) == 1, "needs a native build"
)
class Limits(CommandTest):
    def refuse(self, words, *arguments, code=2, **options):
        self.expect(run(*arguments, preexec_fn=capped, **options), code, words)

    def test_an_endless_file_is_refused(self):
        self.succeed("keygen", "ML-DSA-44", "-o", "dsa")
        self.succeed("keygen", "ML-KEM-512", "-o", "kem")
        self.refuse("16 MiB", "info", "/dev/zero")
        self.refuse("64 KiB", "keygen", "ML-KEM-512", "--password-file", "/dev/zero", "-o", "new")
        self.refuse("longer", "verify", "-k", "dsa", "-s", "/dev/zero", "dsa", code=1)
        self.refuse("longer", "decap", "-k", "kem", "/dev/zero", "--secret", "secret")
        self.refuse("line 1", "kat", "verify", "/dev/zero")

    def test_a_passphrase_that_needs_more_memory_says_so(self):
        self.refuse("256 MiB", "keygen", "age", "--password-file", "-", "-o", "new", data="a")
        self.expect_files()

    def test_a_small_file_cannot_demand_much(self):
        self.refuse("16 MiB", "info", "-", data=bytes.fromhex("30847fffffff"))
        derivation = algorithm(
            "2a864886f70d01050c", der(0x30, der(4, bytes(8)), der(2, b"\x7f\xff\xff\xff"))
        )
        cipher = algorithm("60864801650304012a", der(4, bytes(16)))
        key = der(
            0x30, algorithm("2a864886f70d01050d", der(0x30, derivation, cipher)), der(4, bytes(64))
        )
        self.refuse("2147483647 iterations", "info", "-", "--password-env", "PATH", data=key)

    def test_the_largest_allowed_text_is_read_under_the_cap(self):
        for unit in (b"-----BEGIN A-----", b"-----BEGIN ", b"-"):
            self.refuse("PEM block", "info", "-", data=unit * ((16 << 20) // len(unit)))

    def instructions(self, data, *arguments):
        Path("input").write_bytes(data)
        command = ["valgrind", "--tool=cachegrind", "--cache-sim=no", *COMMAND, *arguments, "input"]
        report = subprocess.run(command, capture_output=True, check=False).stderr
        return int(re.search(rb"I +refs: +([\d,]+)", report)[1].replace(b",", b""))

    @unittest.skipUnless(shutil.which("valgrind"), "counts instructions with Valgrind")
    def test_ten_times_the_input_costs_ten_times_the_instructions(self):
        self.succeed("keygen", "ML-DSA-44", "-o", "key")
        Path("sig").write_bytes(bytes(2420))
        for start, unit, arguments in (
            (b"", b"-----BEGIN A-----\n", ("info",)),
            (b"-----BEGIN PUBLIC KEY-----", b"AAAA-----END PUBLIC\n", ("info",)),
            (b"count = 0\n", b"# A comment\n", ("kat", "verify")),
            (b"", b"message", ("verify", "-k", "key", "-s", "sig")),
        ):
            fixed, small, large = (
                self.instructions(start + unit * n, *arguments) for n in (1, 1_001, 10_001)
            )
            self.assertLess(large - fixed, 12 * (small - fixed), arguments)


if __name__ == "__main__":
    main()
