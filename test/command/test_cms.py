"""pqcpp cms: what reaches a file, a pipe and a terminal, and the messages that were once stored."""

import base64
import os
import sys
import unittest
from pathlib import Path

from harness import CommandTest, main, posix_only, run, start

FIXTURES = Path(__file__).resolve().parent.parent / "cms" / "fixtures"
AT = ("--at", "2027-06-01")
CONTENT = b"An image\r\n\x00\x1a\xff that is not text.\n"
LONG = bytes(range(251)) * 6000  # Over the 1 MiB that waits in memory.
SIGN = ("cms", "sign", "-k", "signer.pem", "--cert", "signer.crt")
VERIFY = ("cms", "verify", "--trust", "root.crt")
ENCRYPT = ("cms", "encrypt", "--to", "kem.crt")
DECRYPT = ("cms", "decrypt", "-k", "kem.pem")


def outputs_of(*arguments, data=b""):
    with start(*arguments) as process:
        output, errors = process.communicate(data)
    return process.returncode, output, errors.decode("latin-1")


def flip(name, position):
    data = bytearray(Path(name).read_bytes())
    data[position] ^= 1
    Path(name).write_bytes(data)


class Messages(CommandTest):
    def certify(self, name, *scheme):
        self.succeed("keygen", *scheme, "-o", f"{name}.pem")
        issue = ("cert", "issue", "-k", "root.pem", "-o", f"{name}.crt")
        issue += ("--subject", f"CN={name}")
        if name == "root":
            self.succeed(*issue, "--self", "--ca")
        else:
            self.succeed(*issue, "--issuer", "root.crt", "--pubkey", f"{name}.pem")

    def setUp(self):
        super().setUp()
        self.certify("root", "ML-DSA-44")
        self.certify("signer", "ML-DSA-44")
        self.certify("kem", "ML-KEM-768")
        Path("in").write_bytes(CONTENT)

    def test_a_detached_signature(self):
        for options in ((), ("--no-attributes",), ("--pem",)):
            self.succeed(*SIGN, *options, "in", "-o", "sig")
            self.expect(run(*VERIFY, "-s", "sig", "in"), 0, "ML-DSA-44 by CN=signer, under CN=root")
            self.succeed(*VERIFY, "-s", "sig", "-", "-o", "out", data=CONTENT)
            self.expect_same("in", "out")
            Path("out").unlink()
            self.expect(run(*VERIFY, "-s", "sig", "kem.crt"), 1, "FAILED", "content")
        self.expect(run(*VERIFY, "-s", "sig"), 2, "detached")
        self.expect(run(*VERIFY, "-s", "sig", "in", "--at", "2999-01-01"), 1, "not trusted")
        self.assertEqual(run(*VERIFY, "-q", "-s", "sig", "in"), (0, ""))
        self.assertEqual(run(*VERIFY, "-q", "-s", "sig", "kem.crt"), (1, ""))

    def test_content_is_released_only_when_it_is_good(self):
        for content in (CONTENT, LONG):
            Path("in").write_bytes(content)
            for make, read in (
                ((*SIGN, "--attach"), (*VERIFY, "-s")),
                ((*SIGN, "--attach", "--no-attributes", "--der"), (*VERIFY, "-s")),
                (ENCRYPT, DECRYPT),
            ):
                self.succeed(*make, "in", "-o", "message")
                data = Path("message").read_bytes()
                self.assertEqual(outputs_of(*read, "-", "-o", "-", data=data)[:2], (0, content))
                self.succeed(*read, "message", "-o", "out")
                self.expect_same("in", "out")

                flip("message", -10)
                before = set(Path().iterdir())
                self.assertEqual(outputs_of(*read, "message", "-o", "-")[:2], (1, b""))
                for name in ("out", "new"):
                    self.expect(run(*read, "message", "-o", name), 1, "FAILED")
                self.expect_same("in", "out")
                self.assertEqual(set(Path().iterdir()), before)

    def test_content_under_another_root_is_not_released(self):
        self.succeed(*SIGN, "--attach", "in", "-o", "message")
        result = outputs_of("cms", "verify", "--trust", "kem.crt", "-s", "message", "-o", "-")
        self.assertEqual(result[:2], (1, b""))
        self.assertIn("not trusted", result[2])
        self.expect(run(*VERIFY, "-s", "message", "in"), 2, "content of its own")

    @posix_only
    def test_long_content_waits_beside_its_file_or_else_in_tmpdir(self):
        self.succeed(*ENCRYPT, "-", "-o", "message", data=LONG, environment={"TMPDIR": "missing"})
        self.succeed(*DECRYPT, "message", "-o", "out", environment={"TMPDIR": "missing"})
        self.assertEqual(Path("out").stat().st_mode & 0o077, 0)
        self.expect(run(*DECRYPT, "message", environment={"TMPDIR": "missing"}), 2, "TMPDIR")

    def test_a_stateful_key_signs_through_its_file(self):
        self.certify("hss", "HSS", "--parameters", "H5/W4")
        sign = ("cms", "sign", "-k", "hss.pem", "in", "-o", "sig", "--cert")
        self.expect(run(*sign, "signer.crt"), 2, "not that of the signing key")
        self.succeed(*sign, "hss.crt")
        self.expect(run(*VERIFY, "-s", "sig", "in"), 0, "HSS")
        self.assertRegex(self.succeed("info", "hss.pem"), r"\b31\b")

    def test_several_recipients(self):
        self.certify("other", "ML-KEM-1024")
        self.certify("stranger", "ML-KEM-768")
        self.succeed(*ENCRYPT, "--to", "other.crt", "--pem", "in", "-o", "message")
        for key in (("kem.pem",), ("other.pem", "--cert", "other.crt")):
            self.assertEqual(outputs_of("cms", "decrypt", "-k", *key, "message"), (0, CONTENT, ""))
        self.expect(run("cms", "decrypt", "-k", "stranger.pem", "message"), 1, "not for this")
        self.expect(run(*DECRYPT, "--cert", "stranger.crt", "message"), 2, "not that of")
        self.expect(run("cms", "encrypt", "--to", "signer.crt", "in"), 2, "no KEM's key")

    def test_no_input_is_replaced(self):
        self.succeed(*SIGN, "in", "-o", "sig")
        for command in ((*SIGN, "in"), (*ENCRYPT, "in"), (*VERIFY, "-s", "sig", "in")):
            self.expect(run(*command, "-o", "in"), 2, "also an input")
        self.assertEqual(Path("in").read_bytes(), CONTENT)

    def test_a_name_stays_text(self):
        self.succeed(*SIGN, "in", "-o", "sig")
        before, _, after = Path("sig").read_bytes().rpartition(b"root")  # The signer's issuer.
        result = run(*VERIFY, "-s", "-", "in", data=before + b"\x1b[2J" + after)
        self.expect(result, 1, "[2J")
        self.assertNotIn("\x1b", result[1])

    @posix_only
    @unittest.skipUnless(sys.platform == "linux", "needs Linux's count of memory")
    def test_memory_does_not_grow_with_the_content(self):
        def peak_kib(*arguments):
            with start(*arguments) as process:
                _, status, usage = os.wait4(process.pid, 0)
            self.assertEqual(status, 0)
            return usage.ru_maxrss

        peaks = []
        for mebibytes in (2, 48):
            os.truncate("in", mebibytes << 20)
            peaks.append(
                [
                    peak_kib(*SIGN, "--attach", "in", "-o", "message"),
                    peak_kib(*VERIFY, "-s", "message", "-o", "out"),
                    peak_kib(*ENCRYPT, "in", "-o", "message"),
                    peak_kib(*DECRYPT, "message", "-o", "out"),
                ]
            )
        for short, long in zip(*peaks, strict=True):
            self.assertLess(long - short, 16 << 10)


class Fixtures(CommandTest):
    def test_stored_signatures_verify(self):
        verify = ("cms", "verify", "--trust", FIXTURES / "root.crt", *AT, "-o", "out", "-s")
        for name in ("attached.p7m", "attached-hss.pem"):
            self.succeed(*verify, FIXTURES / name)
            self.expect_same("out", FIXTURES / "content.bin")
        for name in ("detached.p7s", "detached-no-attributes.p7s"):
            self.succeed(*verify, FIXTURES / name, FIXTURES / "content.bin")

    def test_a_stored_envelope_opens_without_a_warning(self):
        decrypt = ("cms", "decrypt", "-k", FIXTURES / "recipient.pem", "--authenticated-only")
        expected = (0, (FIXTURES / "content.bin").read_bytes(), "")
        text = (FIXTURES / "auth-enveloped.pem").read_text()
        self.assertEqual(outputs_of(*decrypt, "-", data=text.encode("utf-16")), expected)
        binary = base64.b64decode(text.split("-----")[2])
        self.assertEqual(outputs_of(*decrypt, "-", data=binary), expected)

    def test_enveloped_data_is_said_to_be_unauthenticated(self):
        decrypt = ("cms", "decrypt", "-k", FIXTURES / "recipient.pem", FIXTURES / "enveloped.p7m")
        self.expect(run(*decrypt, "--authenticated-only", "-o", "out"), 1, "unauthenticated")
        self.expect_files()
        self.expect(run(*decrypt, "-o", "out"), 0, "warning", "unauthenticated")
        self.expect_same("out", FIXTURES / "content.bin")


if __name__ == "__main__":
    main()
