"""pqcpp keygen, pubkey, info, sign, verify, encap and decap, as a user runs them."""

import hashlib
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import CommandTest, main, posix_only, run, schemes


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

    def test_a_bundle_gives_each_command_the_kind_that_it_needs(self):
        self.succeed("keygen", "ML-KEM-512", "-o", "kem")
        self.succeed("keygen", "ML-DSA-44", "-o", "dsa")
        kem, dsa = Path("kem").read_bytes(), Path("dsa").read_bytes()
        Path("kem-first").write_bytes(kem + dsa)
        Path("dsa-first").write_bytes(dsa + kem)
        self.succeed("sign", "-k", "kem-first", "kem", "-o", "sig")
        self.expect(run("verify", "-k", "dsa", "-s", "sig", "kem"), 0)
        self.expect(run("verify", "-k", "kem-first", "-s", "sig", "kem"), 0)
        self.succeed("encap", "-k", "dsa-first", "-o", "ct", "--secret", "sent")
        self.succeed("decap", "-k", "kem", "ct", "--secret", "received")
        self.expect_same("sent", "received")

    def test_info_gives_the_oid_that_the_key_is_stored_under(self):
        if not schemes("McEliece"):
            self.skipTest("this build has no McEliece")
        stored = Path(__file__).parent.parent / "fixtures/mceliece460896f.seed.pem"
        Path("old").write_bytes(stored.read_bytes())
        digest = stored.with_name("mceliece460896f.public.sha256").read_text().strip()
        self.expect(run("info", "old"), 0, "3475338.6.6", digest)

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

    def test_fn_dsa_is_not_taken_for_falcon(self):
        for name in ("FN-DSA-512", "fndsa1024", "FN-DSA"):
            self.expect(run("keygen", name, "-o", "key"), 2, "not final", "another version")
        self.expect_files()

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
        for line, cause in (("open sesame \n", "white space"), ("\nopen sesame", "is empty")):
            self.expect(run("info", "key", "--password-file", "-", data=line), 2, "wrong", cause)
        self.expect(run("info", "key", "--password", "open sesame"), 2)

    @posix_only
    @unittest.skipUnless(shutil.which("openssl"), "needs OpenSSL")
    def test_what_openssl_keeps_of_a_password_file_is_named(self):
        for line, cause in (("sesame\r", "carriage return"), ("\ufeffsesame", "byte-order mark")):
            Path("password").write_bytes(f"{line}\n".encode())
            make = ("keygen", "ML-KEM-512", "--password-file", "password", "-o", "ours", "--force")
            self.expect(run(*make), 0, "warning", cause, "OpenSSL")
            self.succeed("info", "ours", "--password-file", "password")

            # Any version of OpenSSL can encrypt a key of its own, and the password comes first.
            command = "genpkey -algorithm ed25519 -aes256 -pass file:password -out theirs"
            subprocess.run(["openssl", *command.split()], check=True)
            result = run("info", "theirs", "--password-file", "password")
            self.expect(result, 2, cause, "OpenSSL", "--password-env")
            result = run("info", "theirs", "--password-env", "PW", environment={"PW": line})
            self.expect(result, 2, "1.3.101.112")

    def test_a_marked_file_is_text_and_any_other_is_bytes(self):
        make = ("keygen", "ML-KEM-512", "--password-file", "-", "-o", "key", "--force")
        read = ("info", "key", "--password-file", "-")
        # The surrogate pair lies across two of the reader's pieces.
        password = "\u00e9" * 510 + "\U0001f511\u010a"
        self.succeed(*make, data=password)
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le"):
            self.succeed(*read, data=f"\ufeff{password}\r\nignored".encode(encoding))
        self.succeed(*make, data=b"a\0\xe9\xffbcdef")
        self.succeed(*read, data=b"\xef\xbb\xbfa\0\xe9\xffbcdef")

    def test_a_message_names_the_command_once_and_then_the_file(self):
        Path("key").write_text("junk")
        self.assertRegex(run("info", "key")[1], "^pqcpp: key: cannot read the key: ")
        self.assertRegex(run("keygen", "nothing", "-o", "new")[1], "^pqcpp: there is no scheme")

    def test_an_unusable_password_makes_no_key(self):
        make = ("keygen", "ML-KEM-512", "--password-file", "-", "-o", "key")
        self.expect(run(*make, data="\n"), 2, "empty")
        for encoding in ("utf-16-le", "utf-16-be"):
            self.expect(run(*make, data="open\n".encode(encoding)), 2, "UTF-16")
        for data in (b"\xff\xfea\0b", b"\xff\xfea\0\0\xd8\n\0"):
            self.expect(run(*make, data=data), 2, "damaged UTF-16")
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

    def test_a_scheme_may_have_a_context_but_no_pre_hash(self):
        self.succeed("keygen", "HAETAE2", "-o", "key", "--force")
        self.succeed("pubkey", "key", "-o", "pub", "--force")
        self.succeed("sign", "-k", "key", "--context", "v1", "message", "-o", "sig")
        self.expect(self.verify("--context", "v1"), 0)
        self.expect(self.verify(), 1, "not valid")
        self.expect(self.verify("--prehash", "sha512"), 2, "HAETAE2", "no pre-hash")
        hashed = run("sign", "-k", "key", "--prehash", "sha512", "message", "-o", "hashed")
        self.expect(hashed, 2, "HAETAE2", "no pre-hash")
        self.assertFalse(Path("hashed").exists())

    def test_the_other_encoding_of_falcon_fails_with_its_name(self):
        self.succeed("keygen", "Falcon-padded-512", "-o", "padded")
        self.succeed("pubkey", "padded", "--der", "-o", "padded.der")
        self.succeed("sign", "-k", "padded", "message", "-o", "sig")
        # The same key under Falcon-512's OID, whose last arc is before the BIT STRING.
        key = bytearray(Path("padded.der").read_bytes())
        self.assertEqual(key[-903], 3)
        key[-903] = 1
        Path("plain.der").write_bytes(key)
        while not (padded := Path("sig").read_bytes()).endswith(b"\0"):  # It may fit exactly.
            self.succeed("sign", "-k", "padded", "message", "-o", "sig")
        for signature, right, wrong, cause in (
            (padded, "padded.der", "plain.der", "is padded: it is one of Falcon-padded-512"),
            (
                padded.rstrip(b"\0"),
                "plain.der",
                "padded.der",
                "not padded: it is one of Falcon-512",
            ),
        ):
            Path("sig").write_bytes(signature)
            self.expect(run("verify", "-k", right, "-s", "sig", "message"), 0)
            self.expect(run("verify", "-k", wrong, "-s", "sig", "message"), 1, "FAILED", cause)
            self.expect(run("verify", "-k", wrong, "-s", "sig", "-"), 1, "not valid")

    def test_a_pre_hash_weaker_than_the_set_brings_a_warning(self):
        # FIPS 204, section 5.4: the digest has at least twice the set's bits of strength.
        digests = {"shake128": 256, "shake256": 512, "sha512-224": 224, "sha512-256": 256}
        digests |= {f"{sha}{n}": n for sha in ("sha", "sha3-") for n in (224, 256, 384, 512)}
        for name, strength, hashes in (
            ("ML-DSA-44", 128, digests),
            ("ML-DSA-65", 192, digests),
            ("ML-DSA-87", 256, digests),
            ("SLH-DSA-SHA2-128f", 128, ("sha224", "sha256")),
            ("SLH-DSA-SHA2-192f", 192, ("sha256", "sha384")),
        ):
            self.succeed("keygen", name, "-o", name)
            for function in hashes:
                options = ("-k", name, "--prehash", function, "-")
                for command in (("sign", "-o", "sig"), ("verify", "-s", "sig")):
                    warned = "warning: the pre-hash is weaker" in self.succeed(*command, *options)
                    self.assertEqual(warned, digests[function] < 2 * strength, (name, function))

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

    def test_an_explicit_rejection_fails_the_check_and_writes_no_secret(self):
        for key in ("key", "other"):
            self.succeed("keygen", "NTRU+768", "-o", key)
        self.succeed("encap", "-k", "key", "-o", "ct", "--secret", "sent")
        self.succeed("decap", "-k", "key", "ct", "--secret", "received")
        for target in (("new",), ("received", "--force")):
            result = run("decap", "-k", "other", "ct", "--secret", *target)
            self.expect(result, 1, "FAILED  ct: NTRU+768", "not valid for this key")
        self.expect_same("sent", "received")
        self.expect_files("key", "other", "ct", "sent", "received")


if __name__ == "__main__":
    main()
