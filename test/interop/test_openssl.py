"""Keys, signatures and ciphertexts travel between pqcpp and OpenSSL, in both directions."""

from itertools import product
from pathlib import Path

from harness import CommandTest, main, run, schemes
from openssl import openssl

# OpenSSL's names, and pqcpp's for the three that it writes too.
FORMS = {
    "seed-only": "seed",
    "priv-only": "expanded",
    "seed-priv": "both",
    "bare-seed": None,
    "bare-priv": None,
    "oqskeypair": None,
}
ENCODINGS = {"PEM": (), "DER": ("--der",)}
PASSWORD = ("--password-file", "password")


def rewritten(name, key, form, encoding):
    family = name[:6].lower()
    openssl(
        "pkey",
        "-in",
        key,
        "-provparam",
        f"{family}.output_formats={form}",
        "-outform",
        encoding,
        "-out",
        "rewritten",
    )
    return "rewritten"


class KeyFiles(CommandTest):
    def test_we_read_every_form_of_theirs(self):
        for name in schemes("ML-KEM", "ML-DSA"):
            openssl("genpkey", "-algorithm", name, "-out", "key")
            public = openssl("pkey", "-in", "key", "-pubout")
            self.assertEqual(self.succeed("pubkey", "key"), public)
            for encoding in ENCODINGS:
                openssl("pkey", "-in", "key", "-pubout", "-outform", encoding, "-out", "pub")
                self.assertEqual(self.succeed("pubkey", "pub"), public)
                files = set()
                for form in FORMS:
                    with self.subTest(name=name, form=form, encoding=encoding):
                        file = rewritten(name, "key", form, encoding)
                        self.assertEqual(self.succeed("pubkey", file), public)
                        self.assertEqual("its seed" in self.succeed("info", file), "seed" in form)
                        files.add(Path(file).read_bytes())
                self.assertEqual(len(files), len(FORMS))

    def test_they_read_every_form_of_ours_and_write_the_same_bytes(self):
        for name, (theirs, ours), (encoding, flags) in product(
            schemes("ML-KEM", "ML-DSA"), FORMS.items(), ENCODINGS.items()
        ):
            if ours:
                with self.subTest(name=name, form=ours, encoding=encoding):
                    self.succeed("keygen", name, "--form", ours, *flags, "-o", "key", "--force")
                    self.succeed("pubkey", "key", *flags, "-o", "pub", "--force")
                    self.expect_same("key", rewritten(name, "key", theirs, encoding))
                    public = self.succeed("pubkey", "key")
                    self.assertEqual(
                        openssl("pkey", "-in", "key", "-check", "-pubout").removeprefix(
                            "Key is valid\n"
                        ),
                        public,
                    )
                    self.assertEqual(openssl("pkey", "-pubin", "-in", "pub"), public)

    def test_encrypted_keys_travel(self):
        Path("password").write_text("pässword\n", encoding="utf-8")
        for name in schemes("ML-KEM", "ML-DSA"):
            self.succeed("keygen", name, *PASSWORD, "-o", "ours", "--force")
            public = openssl("pkey", "-in", "ours", "-passin", "file:password", "-pubout")
            openssl("pkey", "-in", "ours", "-passin", "file:password", "-out", "plain")
            openssl(
                "pkey", "-in", "plain", "-aes256", "-passout", "file:password", "-out", "theirs"
            )
            self.assertEqual(self.succeed("pubkey", "theirs", *PASSWORD), public)

        encrypt = ("pkcs8", "-topk8", "-in", "plain", "-passout", "file:password", "-out", "theirs")
        for bits, sha in product((128, 192, 256), (1, 224, 256, 384, 512)):
            openssl(
                *encrypt, "-v2", f"aes-{bits}-cbc", "-v2prf", f"hmacWithSHA{sha}", "-outform", "DER"
            )
            self.assertEqual(self.succeed("pubkey", "theirs", *PASSWORD), public)
        for options, cause in (
            (("-scrypt",), "scrypt"),
            (("-v2", "des3"), "Triple DES"),
            (("-v1", "PBE-SHA1-3DES"), "Triple DES"),
        ):
            openssl(*encrypt, *options)
            self.expect(run("info", "theirs", *PASSWORD), 2, cause)

    def test_their_other_files_are_named(self):
        openssl("genpkey", "-algorithm", "RSA", "-out", "rsa")
        openssl("genpkey", "-algorithm", "ML-DSA-44", "-out", "key")
        openssl(
            "req",
            "-new",
            "-x509",
            "-key",
            "key",
            "-subj",
            "/CN=example",
            "-config",
            "/dev/null",
            "-out",
            "crt",
        )
        for encoding in ENCODINGS:
            for command, cause in (
                (("pkey", "-in", "rsa"), "RSA"),
                (("pkey", "-in", "rsa", "-pubout"), "RSA"),
                (("rsa", "-in", "rsa", "-traditional"), "RSA"),
                (("genpkey", "-algorithm", "ed25519"), "Ed25519"),
            ):
                openssl(*command, "-outform", encoding, "-out", "other")
                self.expect(run("info", "other"), 2, cause)
        bundle = openssl("x509", "-in", "crt", "-text") + openssl("pkey", "-in", "key", "-text")
        self.assertEqual(self.succeed("pubkey", "-", data=bundle), self.succeed("pubkey", "key"))


class Operations(CommandTest):
    def key_pairs(self, *families):
        """Leaves each scheme's "key" and "pub" in the folder: first theirs, then ours."""
        for name in schemes(*families):
            openssl("genpkey", "-algorithm", name, "-out", "key")
            openssl("pkey", "-in", "key", "-pubout", "-out", "pub")
            yield name, "theirs"
            self.succeed("keygen", name, "-o", "key", "--force")
            self.succeed("pubkey", "key", "-o", "pub", "--force")
            yield name, "ours"

    def exchange_signatures(self, context):
        ours = ("--context", context, "message")
        theirs = (
            "-rawin",
            "-in",
            "message",
            *(("-pkeyopt", f"context-string:{context}") if context else ()),
        )
        self.succeed("sign", "-k", "key", *ours, "-o", "sig")
        openssl("pkeyutl", "-verify", "-pubin", "-inkey", "pub", "-sigfile", "sig", *theirs)
        openssl("pkeyutl", "-sign", "-inkey", "key", "-out", "sig", *theirs)
        self.succeed("verify", "-k", "pub", "-s", "sig", *ours)
        self.expect(run("verify", "-k", "pub", "-s", "sig", "--context", "other", "message"), 1)

    def test_ml_dsa_signatures_travel(self):
        Path("message").write_bytes(bytes(range(256)) * 1000)
        for name, maker in self.key_pairs("ML-DSA"):
            for context in ("", "firmware-v1", "x" * 255):
                with self.subTest(name=name, maker=maker, context=context):
                    self.exchange_signatures(context)

    def test_slh_dsa_signatures_travel(self):
        Path("message").write_bytes(bytes(range(256)) * 1000)
        for name, maker in self.key_pairs("SLH-DSA"):
            with self.subTest(name=name, maker=maker):
                self.assertEqual(openssl("pkey", "-in", "key"), Path("key").read_text())
                self.exchange_signatures("firmware-v1" if maker == "ours" else "")

    def test_ciphertexts_travel(self):
        for name, maker in self.key_pairs("ML-KEM"):
            with self.subTest(name=name, maker=maker):
                self.succeed("encap", "-k", "pub", "-o", "ct", "--secret", "sent")
                openssl("pkeyutl", "-decap", "-inkey", "key", "-in", "ct", "-secret", "received")
                self.expect_same("sent", "received")
                openssl(
                    "pkeyutl", "-encap", "-pubin", "-inkey", "pub", "-out", "ct", "-secret", "sent"
                )
                self.succeed("decap", "-k", "key", "ct", "--secret", "received")
                self.expect_same("sent", "received")


class Conversions(CommandTest):
    def test_their_default_key_becomes_their_seed_form(self):
        for name in schemes("ML-KEM", "ML-DSA"):
            openssl("genpkey", "-algorithm", name, "-out", "key")
            self.succeed("convert", "key", "-o", "seed", "--force")
            self.expect_same("seed", rewritten(name, "key", "seed-only", "PEM"))

    def test_an_external_mu_is_signed_by_either(self):
        self.succeed("keygen", "ML-DSA-65", "-o", "key")
        Path("message").write_text("firmware")
        self.succeed("mu", "-k", "key", "message", "-o", "mu")
        key = ("-inkey", "key", "-rawin")
        openssl("pkeyutl", "-sign", *key, "-pkeyopt", "mu:1", "-in", "mu", "-out", "theirs")
        self.succeed("verify", "-k", "key", "-s", "theirs", "message")
        self.succeed("sign", "-k", "key", "--mu", "mu", "-o", "ours")
        openssl("pkeyutl", "-verify", *key, "-in", "message", "-sigfile", "ours")


if __name__ == "__main__":
    main()
