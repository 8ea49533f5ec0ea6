"""Composite ML-DSA in the command."""

import unittest
from pathlib import Path

from harness import CommandTest, main, run, schemes

NAMES = schemes("Composite-ML-DSA")
RSA = "MLDSA44-RSA2048-PSS-SHA256"


@unittest.skipUnless(NAMES, "the build lacks the family")
class Composite(CommandTest):
    def test_each_kind_signs_under_a_context(self):
        Path("message").write_text("release 1.2")
        for name in ("MLDSA65-ECDSA-P256-SHA512", "MLDSA44-Ed25519-SHA512", RSA):
            with self.subTest(name):
                self.succeed("keygen", name.lower(), "--force", "-o", "key")
                self.succeed("pubkey", "key", "--force", "-o", "pub")
                self.assertIn(name, self.succeed("info", "pub"))
                self.succeed("sign", "-k", "key", "--context", "v1", "message", "-o", "sig")
                verify = ("verify", "-k", "pub", "-s", "sig", "message")
                self.succeed(*verify, "--context", "v1")
                self.expect(run(*verify), 1, "not valid")

    def test_a_raw_rsa_key_may_have_a_shorter_exponent(self):
        modulus = bytes.fromhex("0282010100") + b"\xff" * 256
        raw = bytes(1312) + bytes.fromhex("30820108") + modulus + bytes.fromhex("020111")
        Path("raw").write_bytes(raw)
        self.succeed("pubkey", "raw", "--scheme", RSA, "--der", "-o", "pub")
        self.assertTrue(Path("pub").read_bytes().endswith(raw))
        Path("raw").write_bytes(raw + b"\n")
        self.expect(run("pubkey", "raw", "--scheme", RSA), 2, "line end")

    def test_ed448_is_refused_by_name(self):
        self.expect(run("keygen", "MLDSA87-Ed448-SHAKE256", "-o", "key"), 2, "no Ed448")


if __name__ == "__main__":
    main()
