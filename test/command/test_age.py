"""pqcpp keygen age, encrypt and decrypt, as a user runs them."""

import random
import stat
import unittest
from pathlib import Path

from harness import ON_WINDOWS, CommandTest, main, run, start

CHUNK = 1 << 16
PLAIN = random.Random(1).randbytes(2 * CHUNK + 100)


class AgeTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "age", "-o", "identity")
        self.recipient = self.succeed("pubkey", "identity").strip()
        Path("plain").write_bytes(PLAIN)
        self.succeed("encrypt", "-r", self.recipient, "plain", "-o", "sealed")
        self.files = ["identity", "plain", "sealed"]


class Identities(AgeTest):
    def test_a_file_has_the_recipient_in_a_comment(self):
        comment, identity = Path("identity").read_text().splitlines()
        self.assertEqual(comment, f"# public key: {self.recipient}")
        self.assertRegex(identity, "^AGE-SECRET-KEY-PQ-1[0-9A-Z]{58}$")
        self.expect(run("info", "identity"), 0, "age identities", self.recipient)

    def test_info_tells_the_kinds_of_file_apart(self):
        self.succeed("pubkey", "identity", "-o", "team")
        self.succeed("encrypt", "-R", "team", "-a", "plain", "-o", "armored")
        with Path("sealed").open("ab") as sealed:
            sealed.truncate(17 << 20)  # Over the limit of a key file.
        self.expect(run("info", "team"), 0, "age recipients", self.recipient)
        self.expect(run("info", self.recipient), 2, "a file's name", "an age recipient")
        self.expect(run("info", "-", data="age1qqqq\n"), 2, "classical X25519 recipient")
        for name in ("sealed", "armored"):
            self.expect(run("info", name), 2, "encrypted file in the age format", "decrypt")
        for name, kind in (("identity", "an age identity"), ("team", "an age recipient")):
            self.expect(run("encap", "-k", name, "-o", "ct", "--secret", "ss"), 2, kind)

    def test_keys_may_be_utf_16(self):
        text = Path("identity").read_text().replace("\n", "\r\n")
        for encoding in ("utf-16-le", "utf-16-be"):
            for mark in ("\ufeff", ""):
                Path("wide").write_bytes((mark + text).encode(encoding))
                Path("team").write_bytes(f"{mark}{self.recipient}\r\n".encode(encoding))
                for name in ("wide", "team"):
                    self.assertEqual(self.succeed("pubkey", name).strip(), self.recipient)
                self.succeed("encrypt", "-R", "team", "plain", "-o", "sealed")
                self.succeed("decrypt", "-i", "wide", "sealed", "-o", "opened")
                self.expect_same("opened", "plain")

    def test_any_line_end_will_do(self):
        for end in ("\r", "\r\n"):
            text = Path("identity").read_text().replace("\n", end)
            self.assertEqual(self.succeed("pubkey", "-", data=text).strip(), self.recipient)
            self.expect(run("pubkey", "-", data=f"{text}{end}other"), 2, "line 4")

    def test_no_option_is_silently_ignored(self):
        for options in (["--der"], ["--form", "seed"]):
            self.expect(run("keygen", "age", *options, "-o", "new"), 2, "takes no")
        self.expect(run("pubkey", "identity", "--der"), 2, "no --der")
        self.expect_files(*self.files)

    def test_keys_and_inputs_are_replaced_only_by_force(self):
        self.succeed("pubkey", "identity", "-o", "team")
        before = {path: path.read_bytes() for path in Path().iterdir()}
        self.expect(run("keygen", "age", "-o", "identity"), 2, "--force")
        for target in ("identity", "team", "plain"):
            self.expect(run("encrypt", "-R", "team", "plain", "-o", target), 2, "--force")
        for target in ("identity", "sealed"):
            self.expect(run("decrypt", "-i", "identity", "sealed", "-o", target), 2, "--force")
        self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)

    def test_a_mistaken_key_is_named_and_never_quoted(self):
        secret = Path("identity").read_text().splitlines()[1]
        Path("damaged").write_text(secret[:-1] + "QP"[secret[-1] == "Q"])
        Path("team").write_text(f"# team\n{self.recipient}\nssh-ed25519 AAAA\n")
        for arguments, words in (
            (("encrypt", "-r", secret), ("recipient 1", "found an identity")),
            (("encrypt", "-r", self.recipient[:-1]), ("cut short",)),
            (("encrypt", "-r", "team"), ("use -R",)),
            (("encrypt", "-R", "identity"), ("identity: line 2", "found an identity")),
            (("encrypt", "-R", "team"), ("team: line 3", "an SSH key")),
            (("encrypt",), ("needs -r",)),
            (("decrypt", "-i", "damaged"), ("damaged: line 1", "checksum")),
            (("decrypt", "-i", "team"), ("found a recipient",)),
            (("decrypt", "-i", "sealed"), ("found an encrypted file",)),
            (("decrypt", "-i", "none"), ("none", "No such file")),
        ):
            result = run(*arguments, "sealed", "-o", "out")
            self.expect(result, 2, *words)
            self.assertNotIn(secret[20:40], result[1])
        self.expect_files(*self.files, "damaged", "team")


class Files(AgeTest):
    def test_the_standard_streams_are_the_default(self):
        for armor in ((), ("-a",)):
            sealed = self.succeed("encrypt", "-r", self.recipient, *armor, data=PLAIN)
            self.assertEqual(sealed.startswith("-----BEGIN AGE"), bool(armor))
            opened = self.succeed("decrypt", "-i", "identity", data=sealed.encode("latin-1"))
            self.assertTrue(opened.encode("latin-1") == PLAIN)

    def test_recipients_and_identities_can_be_repeated(self):
        for name in ("second", "stranger"):
            self.succeed("keygen", "age", "-o", name)
        self.succeed("pubkey", "second", "-o", "team")
        self.succeed("encrypt", "-R", "team", "-r", self.recipient, "plain", "-o", "both")
        for name in ("identity", "second"):
            self.succeed("decrypt", "-i", "stranger", "-i", name, "both", "-o", f"{name}.out")
            self.expect_same(f"{name}.out", "plain")
        self.expect(run("decrypt", "-i", "stranger", "both"), 1, "no identity", "2 of type")

    def test_a_failure_leaves_no_file_and_keeps_the_old_one(self):
        sealed = Path("sealed").read_bytes()
        Path("old").write_text("old")
        for damaged, cause in (
            (sealed[:-1], "chunk 3 fails"),
            (sealed[:-116], "cut short after chunk 2"),
            (sealed + b"x", "chunk 3 fails"),
            (PLAIN, "not an age file"),
            (b"", "empty"),
        ):
            for target in ("new", "old"):
                self.expect(run("decrypt", "-i", "identity", "-o", target, data=damaged), 1, cause)
        self.expect_files(*self.files, "old")
        self.assertEqual(Path("old").read_text(), "old")

    def test_armor_may_be_in_any_encoding(self):
        armor = self.succeed("encrypt", "-r", self.recipient, "-a", "plain")
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"):
            self.succeed("decrypt", "-i", "identity", "-o", "opened", data=armor.encode(encoding))
            self.expect_same("opened", "plain")

    def test_a_file_that_saving_has_spoiled_names_the_cause(self):
        armor = self.succeed("encrypt", "-r", self.recipient, "-a")
        for data, cause in (
            (armor.replace("\n", "\r"), "LF or CRLF"),
            (armor.replace("\n", " \n"), "no space"),
            (Path("sealed").read_text("latin-1").encode("utf-16"), "binary file was saved as"),
        ):
            self.expect(run("decrypt", "-i", "identity", data=data), 1, cause)

    def test_a_pipe_gets_only_the_chunks_before_the_damage(self):
        with start("decrypt", "-i", "identity") as process:
            output, _ = process.communicate(Path("sealed").read_bytes()[:-1])
        self.assertEqual(process.returncode, 1)
        self.assertTrue(output == PLAIN[: 2 * CHUNK])

    @unittest.skipIf(ON_WINDOWS, "it needs POSIX permissions")
    def test_secrets_are_for_their_owner_alone(self):
        self.succeed("decrypt", "-i", "identity", "sealed", "-o", "opened")
        for name in ("identity", "opened"):
            self.assertEqual(stat.S_IMODE(Path(name).stat().st_mode), 0o600)


if __name__ == "__main__":
    main()
