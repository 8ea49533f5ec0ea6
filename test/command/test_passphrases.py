"""age files under a passphrase, protected identities, and the other keys that decrypt takes."""

import base64
import shutil
from pathlib import Path

from harness import CommandTest, main, run

FIXTURES = Path(__file__).resolve().parent.parent / "encryption/fixtures"
PASSWORD = ("--password-file", "password")


class WithFixtures(CommandTest):
    """Their passphrase has a low work factor, where a new file's takes a second."""

    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, ".", dirs_exist_ok=True)
        Path("password").write_text("pqcpp\n")


class Files(WithFixtures):
    def test_a_new_file_has_ages_work_factor_and_opens(self):
        self.succeed("encrypt", *PASSWORD, "binary.age", "-o", "new")
        self.assertRegex(Path("new").read_bytes(), rb"\Aage-encryption.org/v1\n-> scrypt \S+ 18\n")
        decrypt = ("decrypt", "--password-env", "PW", "new", "-o", "opened")
        self.succeed(*decrypt, environment={"PW": "pqcpp"})
        self.expect_same("opened", "binary.age")

    def test_the_password_file_may_be_saved_in_any_way(self):
        decrypt = ("decrypt", "--password-file", "-", "passphrase.age")
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            for text in ("pqcpp", "pqcpp\r\n", "pqcpp\n\nnotes"):
                self.assertEqual(self.succeed(*decrypt, data=text.encode(encoding)), "pqcpp")
        self.expect(run(*decrypt, data="pqcpp \n"), 1, "passphrase is wrong", "white space")
        self.expect(run(*decrypt, data="\npqcpp"), 2, "first line of standard input is empty")

    def test_a_missing_key_is_named_and_nothing_is_written(self):
        for arguments, code, cause in (
            ("decrypt passphrase.age", 2, "no terminal"),
            ("decrypt -i identity.txt passphrase.age", 1, "for a passphrase"),
            ("decrypt binary.age", 2, "with -i"),
            ("decrypt --password-file password binary.age", 2, "it has no passphrase"),
            ("encrypt password", 2, "--password-prompt"),
            ("encrypt --password-file password -R recipient.txt password", 2, "not both"),
            ("encrypt --password-file - password", 2, "passphrase is empty"),
            ("keygen age --password-file -", 2, "passphrase is empty"),
        ):
            self.expect(run(*arguments.split(), "-o", "out"), code, cause)
        self.assertFalse(Path("out").exists())

    def test_the_work_factor_is_capped_before_any_prompt(self):
        greedy = Path("passphrase.age").read_bytes().replace(b" 10\n", b" 23\n", 1)
        self.expect(run("decrypt", data=greedy), 1, "23 (8 GiB", "of 20", "--max-work-factor")
        self.expect(run("info", "-", data=greedy), 2, "over the limit")
        limited = ("decrypt", *PASSWORD, "passphrase.age", "--max-work-factor")
        self.expect(run(*limited, "9"), 1, "limit of 9")
        self.succeed(*limited, "10")


class ProtectedIdentities(WithFixtures):
    def test_keygen_protects_one(self):
        self.succeed("keygen", "age", *PASSWORD, "-o", "new")
        self.assertTrue(Path("new").read_text().startswith("-----BEGIN AGE ENCRYPTED FILE"))
        self.assertRegex(self.succeed("decrypt", *PASSWORD, "new"), "\nAGE-SECRET-KEY-PQ-1")

    def test_one_serves_wherever_an_identity_does(self):
        armor = Path("protected-identity.age").read_text()
        Path("binary").write_bytes(base64.b64decode("".join(armor.splitlines()[1:-1])))
        Path("wide").write_bytes(armor.replace("\n", "\r\n").encode("utf-16"))
        for name in ("protected-identity.age", "binary", "wide"):
            self.assertEqual(self.succeed("decrypt", "-i", name, *PASSWORD, "armored.age"), "pqcpp")
            self.assertEqual(
                self.succeed("pubkey", name, *PASSWORD), self.succeed("pubkey", "identity.txt")
            )
            self.expect(run("info", name, *PASSWORD), 0, "age identities, encrypted")
            self.expect(run("info", name, "--password-file", "-", data="x"), 2, name, "is wrong")
            self.expect(run("encrypt", "-R", "recipient.txt", "-o", name), 2, "identity", "--force")
        self.expect(run("info", "-", data=armor.replace("\n", "\r")), 2, "LF or CRLF")
        twice = ("decrypt", "-i", "binary", "-i", "wide", "--password-file", "-", "armored.age")
        self.succeed(*twice, data="pqcpp")

    def test_convert_changes_or_removes_the_passphrase(self):
        change = ("convert", "protected-identity.age", *PASSWORD, "-o", "changed")
        self.succeed(*change, "--new-password-file", "-", data="other")
        remove = ("convert", "changed", "--no-password", "-o", "plain")
        self.succeed(*remove, "--password-file", "-", data="other")
        self.expect_same("plain", "identity.txt")
        self.expect(run("convert", "plain", "--raw", "-o", "raw"), 2, "takes no")
        self.expect(run("convert", "recipient.txt", "-o", "raw"), 2, "found a recipient")


class OtherKeys(WithFixtures):
    def test_an_old_file_moves_to_a_post_quantum_key(self):
        plaintext = self.succeed("decrypt", "-i", "x25519-identity.txt", "x25519.age")
        self.succeed("encrypt", "-R", "recipient.txt", "-o", "new", data=plaintext)
        self.assertEqual(self.succeed("decrypt", "-i", "identity.txt", "new"), "pqcpp")
        self.expect(run("decrypt", "-i", "identity.txt", "x25519.age"), 1, '1 of type "X25519"')

    def test_a_classical_key_only_decrypts_and_the_reason_is_given(self):
        recipient = Path("x25519-identity.txt").read_text().split("public key: ")[1].split()[0]
        self.expect(run("encrypt", "-r", recipient), 2, "classical X25519", "quantum computer")
        self.expect(run("pubkey", "x25519-identity.txt"), 2, "only decrypts")
        self.expect(run("info", "x25519-identity.txt"), 0, "1, classical")

    def test_a_file_of_other_types_does_no_harm(self):
        Path("plugin").write_text("# A token\nAGE-PLUGIN-YUBIKEY-1QQQQ\n")
        Path("ssh").write_text("-----BEGIN OPENSSH PRIVATE KEY-----\n")
        Path("empty").touch()
        self.succeed("keygen", "ML-KEM-512", "-o", "kem")
        causes = {"plugin": "plugin", "ssh": "SSH", "empty": "no identity", "kem": "X-Wing"}
        for name in (*causes, "x25519-identity.txt"):
            both = ("decrypt", "-i", name, "-i", "identity.txt")
            self.assertEqual(self.succeed(*both, "armored.age"), "pqcpp")
        for name, cause in causes.items():
            self.expect(run("decrypt", "-i", name, "armored.age"), 2, name, cause)
            self.expect(run("decrypt", "-i", name, "-i", "identity.txt", "x25519.age"), 1, cause)

    def test_an_x_wing_key_file_is_an_identity_and_a_recipient(self):
        Path("seed").write_bytes(bytes(range(32)))  # That of identity.txt.
        raw = ("--scheme", "X-Wing")
        self.succeed("convert", *raw, "seed", "-o", "key")
        self.succeed("convert", "key", *PASSWORD, "--der", "-o", "encrypted")
        self.succeed("pubkey", "key", "-o", "pub")
        for key in (("key",), ("encrypted", *PASSWORD), ("seed", *raw)):
            self.assertEqual(self.succeed("decrypt", "-i", *key, "armored.age"), "pqcpp")
        for key in (("pub",), ("encrypted", *PASSWORD), ("seed", *raw)):
            sealed = self.succeed("encrypt", "-a", "-R", *key, data="text")
            self.assertEqual(self.succeed("decrypt", "-i", "identity.txt", data=sealed), "text")
        self.expect(run("decrypt", "-i", "pub", "armored.age"), 2, "expected a private key")
        self.succeed("keygen", "ML-KEM-512", "-o", "kem")
        self.expect(run("encrypt", "-R", "kem"), 2, "kem: ", "expected an X-Wing key")


if __name__ == "__main__":
    main()
