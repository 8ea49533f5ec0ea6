"""Files travel between pqcpp and age in both directions, with identities and passphrases."""

import contextlib
import os
import pty
import random
import re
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
PASSPHRASE = "s\u00e9same, ouvre-toi"
PASSWORD = ("--password-file", "password")


def peer(program, *arguments):
    command = [AGE.with_stem(program), *arguments]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise AssertionError(f"{program} {' '.join(arguments)[:200]}: {result.stderr}")
    return result.stdout


def answered(*arguments):
    """Runs age, which takes a passphrase only from a terminal, and types it at each prompt."""
    process, terminal = pty.fork()
    if process == 0:
        os.execv(AGE, [AGE, *arguments])
    seen, answers = b"", 0
    with contextlib.suppress(OSError):
        while text := os.read(terminal, 1000):  # Linux ends it with an error.
            seen += text
            while answers < len(re.findall(rb"(Enter|Confirm) passphrase[^\n]*?:", seen)):
                os.write(terminal, PASSPHRASE.encode() + b"\n")
                answers += 1
    status = os.waitpid(process, 0)[1]
    os.close(terminal)
    if status != 0 or answers == 0:
        raise AssertionError(f"age {' '.join(arguments)}: {seen}")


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

    def test_a_classical_file_moves_to_a_post_quantum_key(self):
        recipients = []
        for name in ("stranger", "classical"):
            peer("age-keygen", "-o", name)
            recipients += ["-r", peer("age-keygen", "-y", name).strip()]
        peer("age", *recipients, "-o", "old", "ours")
        self.expect(run("decrypt", "-i", "ours", "old"), 1, '2 of type "X25519"')
        self.expect(run("encrypt", *recipients, "ours"), 2, "classical X25519 recipient")
        plaintext = self.succeed("decrypt", "-i", "ours", "-i", "classical", "old")
        self.succeed("encrypt", "-r", self.recipient["theirs"], "-o", "new", data=plaintext)
        self.assertEqual(peer("age", "-d", "-i", "theirs", "new"), Path("ours").read_text())


class Passphrases(CommandTest):
    def setUp(self):
        super().setUp()
        Path("password").write_text(PASSPHRASE + "\n", encoding="utf-8")
        Path("plain").write_bytes(random.Random(1).randbytes(CHUNK + 1))

    def test_files_travel_both_ways(self):
        for armor in ((), ("--armor",)):
            self.succeed("encrypt", *PASSWORD, *armor, "plain", "-o", "by-us")
            answered("-p", *armor, "-o", "by-them", "plain")
            self.assertEqual(Path("by-us").stat().st_size, Path("by-them").stat().st_size)
            answered("-d", "-o", "for-them", "by-us")
            self.succeed("decrypt", *PASSWORD, "by-them", "-o", "for-us")
            for result in ("for-them", "for-us"):
                self.expect_same(result, "plain")
                Path(result).unlink()

    def test_age_reads_our_protected_identity(self):
        self.succeed("keygen", "age", *PASSWORD, "-o", "identity")
        self.succeed("pubkey", "identity", *PASSWORD, "-o", "recipient")
        peer("age", "-R", "recipient", "-o", "sealed", "plain")
        answered("-d", "-i", "identity", "-o", "opened", "sealed")
        self.expect_same("opened", "plain")

    def test_we_read_its_protected_identities(self):
        for kind, armor in ((("-pq",), ("--armor",)), ((), ())):
            Path("bare").write_text(peer("age-keygen", *kind))
            answered("-p", *armor, "-o", "identity", "bare")
            peer("age", "-e", "-i", "bare", "-o", "sealed", "plain")
            self.succeed("decrypt", "-i", "identity", *PASSWORD, "sealed", "-o", "opened")
            self.expect_same("opened", "plain")


if __name__ == "__main__":
    main()
