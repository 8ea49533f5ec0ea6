"""Signing and verifying a digest or an external mu, and verify -q."""

import hashlib
from pathlib import Path

from harness import CommandTest, main, run

MESSAGE = b"firmware" * 1000


class DigestTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "ML-DSA-44", "-o", "key")
        Path("message").write_bytes(MESSAGE)

    def signature(self, *options, data=b""):
        return self.succeed("sign", "-k", "key", "--deterministic", "-o", "-", *options, data=data)


class Digests(DigestTest):
    def test_a_digest_stands_for_its_message(self):
        for function, digest in (
            ("sha512", hashlib.sha512(MESSAGE).digest()),
            ("sha3-384", hashlib.sha3_384(MESSAGE).digest()),
            ("shake128", hashlib.shake_128(MESSAGE).digest(32)),
        ):
            options = ("--prehash", function, "--context", "v1")
            signature = self.signature(*options, "--digest", "-", data=digest)
            self.assertEqual(signature, self.signature(*options, "message"))
            Path("sig").write_bytes(signature.encode("latin-1"))
            verify = ("verify", "-k", "key", "-s", "sig", *options, "--digest", "-")
            self.expect(run(*verify, data=digest), 0, "valid")
            self.expect(run(*verify, data=digest[::-1]), 1, "not valid for this digest")

    def test_it_may_be_as_checksum_programs_print_it(self):
        digits = hashlib.sha256(MESSAGE).hexdigest()
        expected = self.signature("--prehash", "sha256", "message")
        for text in (
            digits,
            f"  {digits.upper()}\r\n\r\n",
            f"{digits}  a = b\n",
            f"{digits} *{'0' * 64}\n",
            f"\\{digits}  a\\nb\n",
            f"SHA2-256(a b)= {digits}\n",
            f"SHA256 (caf\u00e9) = {digits}\n",
            f"{digits[:60]}\n{digits[60:]}\n",
        ):
            for encoding in ("utf-8", "utf-8-sig", "utf-16"):
                options = ("--prehash", "sha256", "--digest", "-")
                self.assertEqual(self.signature(*options, data=text.encode(encoding)), expected)

    def test_anything_else_is_named(self):
        digits = hashlib.sha512(MESSAGE).hexdigest()
        sign = ("sign", "-k", "key", "-o", "sig")
        for data, cause in (
            (digits[:64], "64 digits, not 128"),  # As long as the raw digest.
            ("x" * 64, "other text"),
            (f"{digits}  a\n{digits}  b\n", "several lines"),
            (f"SHA512 (a) = {digits}\nSHA512 (b) = {digits}\n", "several lines"),
            (bytes(32), "must be 64 bytes"),
            (b"", "has 0"),
            (bytes(70_000), "over 64 KiB"),
        ):
            self.expect(run(*sign, "--prehash", "sha512", "--digest", "-", data=data), 2, cause)
        self.expect(run(*sign, "--digest", "-", data=digits), 2, "needs --prehash")
        self.expect(run(*sign, "--digest", "-", "message"), 2, "excludes")
        self.expect(run(*sign), 2, "is required")
        self.expect_files("key", "message")


class ExternalMu(DigestTest):
    def test_it_is_that_of_fips_204_and_stands_for_its_message(self):
        public = self.succeed("pubkey", "key", "--raw").encode("latin-1")
        mu = hashlib.shake_256(hashlib.shake_256(public).digest(64) + b"\0\2v1" + MESSAGE).digest(
            64
        )
        self.succeed("mu", "-k", "key", "--context", "v1", "message", "-o", "mu")
        self.assertEqual(Path("mu").read_bytes(), mu)
        expected = self.signature("--context", "v1", "message")
        for data in (mu, mu.hex()):
            self.assertEqual(self.signature("--mu", "-", data=data), expected)
        verify = ("verify", "-k", "key", "-s", "-", "--mu", "mu")
        self.expect(run(*verify, data=expected.encode("latin-1")), 0)
        self.expect(run(*verify, data=self.signature("message").encode("latin-1")), 1, "this mu")

    def test_misuse_is_named(self):
        self.succeed("keygen", "SLH-DSA-SHA2-128f", "-o", "other")
        for options, data, cause in (
            ("-k key --context v1", bytes(64), "excludes"),
            ("-k key --prehash sha512", bytes(64), "excludes"),
            ("-k key", bytes(63), "mu must be 64 bytes"),
            ("-k other", bytes(64), "no external mu"),
        ):
            self.expect(run("sign", *options.split(), "--mu", "-", "-o", "s", data=data), 2, cause)


class Quiet(DigestTest):
    def test_only_bad_input_is_reported(self):
        weak = ("-k", "key", "--prehash", "sha224")
        self.expect(run("sign", *weak, "message", "-o", "sig"), 0, "warning")
        self.assertEqual(run("verify", "-q", *weak, "-s", "sig", "message"), (0, ""))
        self.assertEqual(run("verify", "-q", *weak, "-s", "sig", "key"), (1, ""))
        self.expect(run("verify", "-q", *weak, "-s", "none", "key"), 2, "No such file")


if __name__ == "__main__":
    main()
