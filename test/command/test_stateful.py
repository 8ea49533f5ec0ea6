"""HSS, XMSS and XMSS^MT from the command: no index twice, and no key made unusable."""

import base64
import shutil
import subprocess
from pathlib import Path

from harness import COMMAND, CommandTest, main, posix_only, run, start

SIGN = ("sign", "-k", "key", "message", "-o")


def index_of(signature):
    """Of an HSS key of one level (RFC 8554, section 6.2)."""
    return int.from_bytes(Path(signature).read_bytes()[4:8], "big")


class StatefulTest(CommandTest):
    def setUp(self):
        super().setUp()
        Path("message").write_text("firmware")

    def keygen(self, parameters="H5/W4", *more):
        self.succeed("keygen", "HSS", "--parameters", parameters, "-o", "key", *more)

    def sign(self, key="key", *more):
        self.succeed("sign", "-k", key, "message", "-o", "sig", *more)
        self.succeed("verify", "-k", key, "-s", "sig", "message")
        return index_of("sig")


class Keys(StatefulTest):
    def test_each_scheme_signs_and_verifies(self):
        for name, parameters, left in (
            ("HSS", "H5/W8,H5/W2", 1023),
            ("XMSS", "SHA2_10_256", 1023),
            ("XMSSMT", "SHA2_20/4_256", 2**20 - 1),
        ):
            self.succeed("keygen", name, "--parameters", parameters.lower(), "-o", "key", "--force")
            self.succeed("pubkey", "key", "-o", "pub", "--force")
            self.succeed("pubkey", "key", "--raw", "-o", "raw", "--force")
            self.succeed("sign", "-k", "key", "-", "-o", "sig", data="firmware")
            self.succeed("verify", "-k", "pub", "-s", "sig", "message")
            self.succeed("verify", "-k", "raw", "--scheme", name, "-s", "sig", "message")
            self.expect(run("verify", "-k", "pub", "-s", "sig", "raw"), 1)
            self.expect(run("info", "key"), 0, name, parameters, f"remaining: {left} (indices 1 to")

    def test_bad_requests_name_their_cause_and_make_no_file(self):
        for arguments, cause in (
            (("HSS", "-o", "key"), "needs --parameters"),
            (("HSS", "--parameters", "H7/W4", "-o", "key"), "H7/W4"),
            (("HSS", "--parameters", "H25/W8", "-o", "-"), "to a file"),
            (("HSS", "--parameters", "H25/W8", "-o", "message"), "--force"),
            (("HSS", "--parameters", "H25/W8", "-o", "absent/key"), "cannot create"),
            (("HSS", "--parameters", "H5/W4", "--der", "-o", "key"), "--der"),
            (("ML-DSA-44", "--parameters", "H5/W4", "-o", "key"), "only HSS"),
        ):
            self.expect(run("keygen", *arguments), 2, cause)
        self.expect_files("message")

    def test_a_refused_signature_spends_no_index(self):
        self.keygen()
        self.expect(run(*SIGN, "sig", "--context", "x"), 2, "context")
        self.expect(run(*SIGN, "key"), 2, "key with state")
        self.expect(run(*SIGN, "absent/sig"), 2, "cannot write")
        self.expect(run("sign", "-k", "key", "absent", "-o", "sig"), 2, "absent")
        piped = run("sign", "-k", "-", "message", "-o", "sig", data=Path("key").read_bytes())
        self.expect(piped, 2, "standard input")
        self.assertEqual(self.sign(), 0)

    def test_a_password_guards_signing_and_changes_in_place(self):
        Path("old").write_text("old\n")
        Path("new").write_text("new\n")
        self.keygen("H5/W4", "--password-file", "old")
        self.expect(run("info", "key"), 0, "encrypted", "remaining: 32")
        self.expect(run(*SIGN, "sig", "--password-file", "new"), 2, "password is wrong")
        change = ("convert", "key", "--password-file", "old", "--new-password-file", "new", "-o")
        self.expect(run(*change, "copy", "--force"), 2, "pqcpp split")
        self.succeed(*change, "key", "--force")
        self.assertEqual(self.sign("key", "--password-file", "new"), 0)

    def test_a_key_as_editors_save_it_signs(self):
        self.keygen()
        for index, encoding in enumerate(("utf-8-sig", "utf-16")):
            text = "# release\n" + Path("key").read_text(encoding="utf-8")
            Path("key").write_text(text, encoding=encoding, newline="\r\n")
            self.assertEqual(self.sign(), index)

    def test_a_later_version_of_the_format_is_named(self):
        self.keygen()
        first, *body, last = Path("key").read_text().splitlines()
        record = base64.b64decode("".join(body)).replace(b"\x02\x01\x01", b"\x02\x01\x02", 1)
        Path("key").write_text("\n".join((first, base64.b64encode(record).decode(), last)))
        self.expect(run(*SIGN, "sig"), 2, "version 2")


class State(StatefulTest):
    def test_a_part_signs_its_own_range_to_the_end(self):
        self.keygen()
        self.expect(run("split", "key", "--count", "32", "-o", "part"), 2, "at least one")
        self.expect(run("split", "key", "--count", "2", "-o", "key"), 2, "cannot create")
        self.expect(run("split", "key", "--count", "2", "-o", "part"), 0, "keeps 30")
        self.assertEqual([self.sign(key) for key in ("key", "part", "part")], [2, 0, 1])
        self.expect(run("sign", "-k", "part", "message", "-o", "more"), 2, "no signatures left")
        self.expect(run("info", "part"), 0, "remaining: 0")
        self.assertFalse(Path("more").exists())

    def test_a_restored_copy_is_moved_forward_with_a_warning(self):
        self.keygen()
        shutil.copy("key", "backup")
        self.assertEqual([self.sign(), self.sign()], [0, 1])
        shutil.copy("backup", "key")
        self.expect(run("info", "key"), 0, "remaining: 30")
        self.expect(run(*SIGN, "sig"), 0, "old copy", "skipped 2")
        self.assertEqual(index_of("sig"), 2)

    def test_forty_signers_at_once(self):
        self.keygen("H10/W1")
        shutil.copy("key", "copy")
        signers = [
            start("sign", "-k", "copy" if n % 4 == 0 else "key", "message", "-o", f"{n}.sig")
            for n in range(40)
        ]
        for signer in signers:
            errors = signer.communicate()[1]
            self.assertEqual(signer.returncode, 0, errors)
        self.assertEqual(sorted(index_of(f"{n}.sig") for n in range(40)), list(range(40)))
        self.assertEqual(self.sign(), 40)

    @posix_only
    def test_a_write_that_fails_gives_no_signature(self):
        self.keygen()
        limited = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *COMMAND, *SIGN, "-"]
        result = subprocess.run(limited, capture_output=True, check=False)
        self.assertEqual((result.returncode, result.stdout), (2, b""))
        self.assertIn(b"cannot update the key file", result.stderr)
        self.expect_files("key", "message")
        self.assertEqual(self.sign(), 0)

    @posix_only
    def test_the_ledger_is_in_the_state_folder_or_signing_stops(self):
        self.keygen()
        self.succeed(*SIGN, "sig", environment={"XDG_STATE_HOME": "", "HOME": str(Path.cwd())})
        self.assertEqual(len(list(Path(".local/state/pqcpp").iterdir())), 1)
        nowhere = {"XDG_STATE_HOME": "relative", "HOME": ""}
        self.expect(run(*SIGN, "none", environment=nowhere), 2, "XDG_STATE_HOME")
        blocked = {"XDG_STATE_HOME": str(Path("message").resolve())}
        self.expect(run(*SIGN, "none", environment=blocked), 2, "ledger")
        self.assertFalse(Path("none").exists())


if __name__ == "__main__":
    main()
