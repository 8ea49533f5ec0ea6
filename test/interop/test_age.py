"""Files travel between pqcpp and age in both directions, with either side's identities."""

import os
import random
import shutil
import subprocess
import sys
from itertools import product
from pathlib import Path

from harness import SKIPPED, CommandTest, main, run

if not os.environ.get("PQCPP_AGE"):
    print("Skipped: PQCPP_AGE names no age. ./dev interop installs one.")
    sys.exit(SKIPPED)
AGE = Path(shutil.which(os.environ["PQCPP_AGE"])).absolute()
CHUNK = 1 << 16


def peer(program, *arguments):
    command = [AGE.with_stem(program), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise AssertionError(f"{program} {' '.join(arguments)[:200]}: {result.stderr}")
    return result.stdout


class Files(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "age", "-o", "ours")
        peer("age-keygen", "-pq", "-o", "theirs")
        self.recipient = {name: self.succeed("pubkey", name).strip() for name in ("ours", "theirs")}

    def exchange(self, size, identities, *options):
        Path("plain").write_bytes(random.Random(size).randbytes(size))
        for identity in identities:
            options += ("-r", self.recipient[identity])
        self.succeed("encrypt", *options, "plain", "-o", "by-us")
        peer("age", *options, "-o", "by-them", "plain")
        self.assertEqual(Path("by-us").stat().st_size, Path("by-them").stat().st_size)
        for identity in identities:
            peer("age", "-d", "-i", identity, "-o", "for-them", "by-us")
            self.succeed("decrypt", "-i", identity, "by-them", "-o", "for-us")
            for result in ("for-them", "for-us"):
                self.assertTrue(Path(result).read_bytes() == Path("plain").read_bytes(), result)
                Path(result).unlink()

    def test_both_derive_the_same_recipients(self):
        for identity, recipient in self.recipient.items():
            self.assertEqual(peer("age-keygen", "-y", identity).strip(), recipient)

    def test_every_size_format_and_identity(self):
        sizes = (0, 1, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK, (3 << 20) + 5)
        for size, identity, armor in product(sizes, self.recipient, ((), ("--armor",))):
            with self.subTest(size=size, identity=identity, armor=armor):
                self.exchange(size, [identity], *armor)

    def test_every_length_of_the_armors_last_line(self):
        for size in range(2, 50):
            with self.subTest(size=size):
                self.exchange(size, ["ours"], "--armor")

    def test_the_chunk_counter_carries(self):
        self.exchange(257 * CHUNK + 1, ["ours"])

    def test_several_recipients(self):
        self.exchange(1000, ["ours", "theirs"])

    def test_a_classical_file_or_key_is_named(self):
        peer("age-keygen", "-o", "classical")
        recipient = peer("age-keygen", "-y", "classical").strip()
        peer("age", "-r", recipient, "-o", "file", "ours")
        self.expect(run("decrypt", "-i", "ours", "file"), 1, '1 of type "X25519" (not supported)')
        self.expect(run("decrypt", "-i", "classical", "file"), 2, "classical X25519 identity")
        self.expect(run("encrypt", "-r", recipient, "ours"), 2, "classical X25519 recipient")


if __name__ == "__main__":
    main()
