"""pqcpp convert, and raw keys in and out."""

import base64
import json
from pathlib import Path

from harness import CommandTest, main, run

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
KEM = ("--scheme", "ML-KEM-512")


def stored(form):
    return (FIXTURES / f"ML-KEM-512.{form}.pem").read_bytes()


def der(form):
    return base64.b64decode(b"".join(stored(form).splitlines()[1:-1]))


class ConvertTest(CommandTest):
    def converted(self, data, *options):
        return self.succeed("convert", "-", "-o", "-", *options, data=data).encode("latin-1")


class Forms(ConvertTest):
    def test_each_form_becomes_each_other(self):
        for source in ("seed", "both"):
            for form in ("seed", "expanded", "both"):
                self.assertEqual(self.converted(stored(source), "--form", form), stored(form))
                self.assertEqual(self.converted(der(source), "--form", form, "--der"), der(form))
        self.assertEqual(self.converted(stored("both")), stored("seed"))
        self.assertEqual(self.converted(stored("expanded")), stored("expanded"))

    def test_what_cannot_be_written_is_named(self):
        for form, options, cause in (
            ("expanded", "--form seed", "without its seed"),
            ("expanded", "--form seed --raw", "seed"),
            ("seed", "--form both --raw", "not both"),
            ("seed", "--der --raw", "excludes"),
            ("public", "", "expected a private key"),
        ):
            result = run("convert", "-", "-o", "out", *options.split(), data=stored(form))
            self.expect(result, 2, cause)
        self.expect_files()

    def test_a_key_is_rewritten_in_place_only_by_force_and_never_a_bundle(self):
        Path("key").write_bytes(stored("both"))
        self.expect(run("convert", "key", "-o", "key"), 2, "--force")
        self.succeed("convert", "key", "-o", "key", "--force")
        self.assertEqual(Path("key").read_bytes(), stored("seed"))
        Path("key").write_bytes(stored("both") + stored("public"))
        self.expect(run("convert", "key", "-o", "./key", "--force"), 2, "would be lost")
        self.expect(run("convert", "key", "-o", "new"), 0, "warning", "several")


class Passwords(ConvertTest):
    def test_a_password_is_kept_changed_or_removed(self):
        Path("old").write_text("pqcpp")
        Path("new").write_text("other")
        old, new = ("--password-file", "old"), ("--password-file", "new")
        kept = self.converted(stored("encrypted"), *old, "--form", "both")
        changed = self.converted(kept, *old, "--new-password-file", "new")
        self.expect(run("info", "-", *old, data=changed), 2, "password is wrong")
        self.assertEqual(self.converted(changed, *new, "--no-password"), stored("seed"))
        self.expect(run("convert", "-", *old, "--raw", "-o", "-", data=kept), 2, "--no-password")

    def test_either_option_sets_a_first_one(self):
        Path("password").write_text("pqcpp")
        for option in ("--password-file", "--new-password-file"):
            self.assertIn(b"ENCRYPTED", self.converted(stored("seed"), option, "password"))
        result = run("convert", "-", "-o", "out", "--new-password-env", "PW", data=stored("seed"))
        self.expect(result, 2, "--new-password-env names is not set")


class RawKeys(ConvertTest):
    def test_they_are_the_bytes_inside_the_key_files(self):
        seed, expanded = bytes(range(64)), der("expanded")[-1632:]
        self.assertEqual(self.converted(stored("both"), "--raw"), expanded)
        self.assertEqual(self.converted(stored("both"), "--raw", "--form", "seed"), seed)
        self.assertEqual(self.converted(seed, *KEM), stored("seed"))
        self.assertEqual(self.converted(expanded, *KEM), stored("expanded"))
        public = self.succeed("pubkey", "-", "--raw", data=stored("seed")).encode("latin-1")
        self.assertEqual(public, der("public")[-800:])
        for raw in (seed, expanded, public):
            self.assertEqual(self.succeed("pubkey", "-", *KEM, data=raw).encode(), stored("public"))

    def test_every_family_works_from_them(self):
        listed = json.loads(self.succeed("list", "--json"))
        quick = [each for each in listed if each["cost"] == "Low"]
        for each in {each["family"]: each for each in quick}.values():
            with self.subTest(each["name"]):
                self.use_raw_keys(each["name"], each["kind"])

    def use_raw_keys(self, name, kind):
        anyway = ("--allow-broken", "--force")
        self.succeed("keygen", name, "-o", "key", *anyway)
        self.succeed("convert", "key", "--raw", "-o", "private", *anyway)
        self.succeed("pubkey", "key", "--raw", "-o", "public", *anyway)
        raw = ("--scheme", name, "--allow-broken")
        if kind == "KEM":
            self.succeed("encap", "-k", "public", *raw, "-o", "ct", "--secret", "sent")
            self.succeed("decap", "-k", "private", *raw, "ct", "--secret", "received")
            self.expect_same("sent", "received")
        else:
            self.succeed("sign", "-k", "private", *raw, "key", "-o", "sig")
            self.succeed("verify", "-k", "public", *raw, "key", "-s", "sig")

    def test_a_short_private_key_is_the_librarys_to_judge(self):
        self.succeed("keygen", "BIKE-L1", "-o", "key")
        self.succeed("convert", "key", "--raw", "-o", "whole")
        rest = Path("whole").read_bytes()[2 * 71 * 4 :]  # A short key loses its supports' order.
        Path("short").write_bytes(rest[: 2 * 1541] + rest[-32:])  # h0, h1 and sigma.
        self.succeed("convert", "short", "--scheme", "BIKE-L1", "--raw", "-o", "again")
        self.assertTrue(Path("again").read_bytes().endswith(rest))

    def test_a_file_that_is_something_else_is_named(self):
        seed = bytes(range(64))
        for data, cause in (
            (seed[:32].hex(), "xxd"),  # As long as a seed.
            (seed.hex().encode("utf-16"), "xxd"),
            (base64.encodebytes(seed), "base64 -d"),
            (seed + b"\n", "65, the last of which is a line end"),
            (b"", "800 bytes if public, 1632 if private and 64 as a seed, but this has 0"),
            (stored("seed"), "leave out --scheme"),
            (der("seed"), "leave out --scheme"),
            (b"\xff" * 800, "ML-KEM-512"),
        ):
            self.expect(run("info", "-", *KEM, data=data), 2, "standard input: ", cause)
        self.expect(run("info", "-", data=seed), 2, "--scheme")
        self.expect(run("info", "-", "--scheme", "ML-KEM-513", data=seed), 2, "nearest")


if __name__ == "__main__":
    main()
