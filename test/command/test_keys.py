"""pqcpp keygen, pubkey, info, sign, verify, encap and decap, as a user runs them."""

import hashlib
from pathlib import Path

from harness import CommandTest, main, run, schemes


class Keys(CommandTest):
    def test_info_describes_both_halves(self):
        self.assertEqual(self.succeed("keygen", "ml_kem_768", "-o", "key"), "")
        self.succeed("pubkey", "key", "--der", "-o", "pub")
        facts = (
            "ML-KEM-768",
            "2.16.840.1.101.3.4.4.2",
            "Standard",
            hashlib.sha256(Path("pub").read_bytes()).hexdigest(),
        )
        self.expect(run("info", "key"), 0, "private key, with its seed", *facts)
        self.expect(run("info", "pub"), 0, "public key", *facts)
        self.assertEqual(self.succeed("pubkey", "pub"), self.succeed("pubkey", "key"))

    def test_each_form_has_the_size_of_rfc_9881(self):
        for form, size in (("seed", 54), ("expanded", 2588), ("both", 2626)):
            self.succeed("keygen", "ML-DSA-44", "--form", form, "--der", "-o", form)
            self.assertEqual(Path(form).stat().st_size, size)

    def test_a_dash_is_standard_input_or_output(self):
        key = self.succeed("keygen", "ML-DSA-44", "-o", "-")
        self.assertTrue(self.succeed("pubkey", "-", data=key).startswith("-----BEGIN PUBLIC KEY"))
        self.expect(run("sign", "-k", "-", "-", "-o", "sig", data=key), 2, "only one input")
        self.expect_files()

    def test_unreadable_keys_name_their_cause(self):
        key = self.succeed("keygen", "ML-DSA-44", "-o", "-")
        with Path("huge").open("wb") as huge:
            huge.truncate((16 << 20) + 1)
        self.expect(run("info", "none"), 2, "none", "No such file")
        self.expect(run("info", "."), 2, "folder")
        self.expect(run("info", "huge"), 2, "16 MiB")
        self.expect(run("info", "-", data=bytes((16 << 20) + 1)), 2, "16 MiB")
        self.expect(run("info", "-"), 2, "standard input", "empty")
        self.expect(run("info", "-", data=key[:60]), 2, "cut short")
        self.expect(run("keygen", "ML-DSA-45", "-o", "key"), 2, "nearest are ML-DSA-44")

    def test_older_schemes_come_with_one_warning(self):
        self.assertRegex(
            self.succeed("keygen", "Kyber512", "-o", "key"), r"\A.*Kyber512.*legacy.*\n\Z"
        )
        self.assertEqual(self.succeed("pubkey", "key", "-o", "pub").count("warning"), 1)
        for name in schemes("McEliece")[:1]:
            self.assertRegex(self.succeed("keygen", name, "-o", "big"), r"\A.*weakened.*\n\Z")

    def test_a_broken_scheme_needs_the_opt_in(self):
        name = "Rainbow-I-Compressed"
        if name not in schemes("Rainbow"):
            self.skipTest("this build has no Rainbow")
        self.expect(run("keygen", name, "-o", "key"), 2, "broken", "--allow-broken")
        self.expect_files()
        self.expect(run("keygen", name, "--allow-broken", "-o", "key"), 0, "warning")
        for command in (
            ("info", "key"),
            ("pubkey", "key", "-o", "pub"),
            ("sign", "-k", "key", "-", "-o", "sig"),
            ("verify", "-k", "pub", "-s", "sig", "-"),
        ):
            self.expect(run(*command), 2, "broken", "--allow-broken")
            self.expect(run(*command, "--allow-broken"), 0, "warning")


class Passwords(CommandTest):
    def test_a_file_or_a_variable_gives_the_password(self):
        Path("password").write_bytes(b"\xef\xbb\xbfopen sesame\r\nignored\n")
        self.succeed("keygen", "ML-KEM-512", "--password-file", "password", "-o", "key")
        self.assertIn("BEGIN ENCRYPTED PRIVATE KEY", Path("key").read_text())
        from_variable = ("info", "key", "--password-env", "PQCPP_PASS")
        self.expect(run(*from_variable, environment={"PQCPP_PASS": "open sesame"}), 0, "encrypted")
        self.expect(run(*from_variable, environment={"PQCPP_PASS": "open"}), 2, "password is wrong")
        self.expect(run(*from_variable), 2, "not set")
        self.expect(run("info", "key", "--password", "open sesame"), 2)

    def test_an_unusable_password_makes_no_key(self):
        make = ("keygen", "ML-KEM-512", "--password-file", "-", "-o", "key")
        self.expect(run(*make, data="\n"), 2, "empty")
        self.expect(run(*make, data="open".encode("utf-16")), 2, "UTF-16")
        self.expect_files()


class Signatures(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "ML-DSA-44", "-o", "key")
        self.succeed("pubkey", "key", "-o", "pub")
        Path("message").write_bytes(bytes(range(256)) * 1500)

    def verify(self, *options, message="message", **more):
        return run("verify", "-k", "pub", "-s", "sig", *options, message, **more)

    def test_only_the_signed_message_and_options_verify(self):
        options = ("--context", "v1", "--prehash", "SHA512")
        self.succeed("sign", "-k", "key", *options, "message", "-o", "sig")
        self.expect(self.verify(*options), 0, "valid")
        self.expect(self.verify(*options, message="-", data=Path("message").read_bytes()), 0)
        self.expect(self.verify(*options, message="-", data=Path("message").read_bytes()[:-1]), 1)
        self.expect(self.verify(*options[:2]), 1, "not valid")
        self.expect(self.verify(*options[2:]), 1, "not valid")
        signature = Path("sig").read_bytes()
        for wrong in (b"", signature[:-1], signature + b"\0"):
            Path("sig").write_bytes(wrong)
            self.expect(self.verify(*options), 1, "FAILED")

    def test_signing_is_hedged_unless_asked(self):
        def distinct(*options):
            return len({self.succeed("sign", "-k", "key", *options, "-", "-o", "-") for _ in "ab"})

        self.assertEqual((distinct(), distinct("--deterministic")), (2, 1))

    def test_a_variable_length_signature_works(self):
        self.succeed("keygen", "Falcon-512", "-o", "key", "--force")
        self.succeed("pubkey", "key", "-o", "pub", "--force")
        self.succeed("sign", "-k", "key", "message", "-o", "sig")
        self.expect(self.verify(), 0)
        self.expect(self.verify("--context", "v1"), 2, "context")

    def test_misuse_names_its_cause_and_writes_nothing(self):
        sign = ("sign", "message", "-o", "sig", "-k")
        self.expect(run(*sign, "pub"), 2, "expected a private key")
        self.expect(run(*sign, "key", "--context", "x" * 256), 2, "255")
        self.expect(run("encap", "-k", "pub", "-o", "ct", "--secret", "ss"), 2, "signature scheme")
        self.expect(self.verify(), 2, "sig", "No such file")
        self.expect_files("key", "pub", "message")


class Secrets(CommandTest):
    def test_both_sides_get_the_same_secret(self):
        self.succeed("keygen", "ML-KEM-768", "-o", "key")
        self.succeed("pubkey", "key", "-o", "pub")
        self.succeed("encap", "-k", "pub", "-o", "ct", "--secret", "sent")
        self.succeed("decap", "-k", "key", "ct", "--secret", "received")
        self.assertEqual([Path(name).stat().st_size for name in ("ct", "sent")], [1088, 32])
        self.expect_same("sent", "received")

        decap = ("decap", "-k", "key", "-", "--secret", "other")
        self.expect(run(*decap, data=bytes(1087)), 2, "1088", "1087")
        self.expect(run(*decap, data=bytes(1089)), 2, "1088", "longer")
        self.expect(run("sign", "-k", "key", "ct", "-o", "sig"), 2, "is a KEM")
        for first, second in (("x", "./x"), ("-", "-")):
            self.expect(run("encap", "-k", "pub", "-o", first, "--secret", second), 2, "different")
        self.expect_files("key", "pub", "ct", "sent", "received")


if __name__ == "__main__":
    main()
