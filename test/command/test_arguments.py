"""An argument means what it says, and an error never repeats one that is a secret."""

import base64
import re
from pathlib import Path

from harness import CommandTest, main, posix_only, run

SUBCOMMANDS = ["keygen", "pubkey", "info", "sign", "verify", "encap", "decap", "encrypt", "decrypt"]
SUBCOMMANDS += ["convert", "mu", "speed", "list", "kat verify", "kat generate"]


class Values(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "ML-DSA-44", "-o", "key")

    def signature(self, *options):
        return self.succeed("sign", "-k", "key", "-", "-o", "-", *options, "--deterministic")

    def test_an_empty_context_is_no_context(self):
        self.assertEqual(self.signature("--context="), self.signature())
        self.assertEqual(self.signature("--context", ""), self.signature())
        self.succeed("sign", "-k", "key", "key", "-o", "sig", "--context=")
        self.succeed("verify", "-k", "key", "-s", "sig", "--context=", "key")

    def test_a_value_that_looks_like_an_option_needs_the_equals_sign(self):
        sign = ("sign", "-k", "key", "-", "-o", "sig")
        self.expect(run(*sign, "--context", "--deterministic"), 2, "--context needs a value")
        self.expect(run(*sign[:-1], "--force"), 2, "-o needs a value")
        self.expect_files("key")
        self.assertNotEqual(self.signature("--context=--force"), self.signature())
        self.assertEqual(self.signature("--context", "--v="), self.signature("--context=--v="))
        Path("--context=").touch()
        self.succeed(*sign[:3], "-o", "sig", "--", "--context=")

    def test_no_other_option_takes_an_empty_value(self):
        tried = set()
        for subcommand in SUBCOMMANDS:
            text = self.succeed(*subcommand.split(), "--help").split("Examples")[0]
            for names in re.findall(r"^ +(-\w, ?)? *(--[\w-]+)", text, re.MULTILINE):
                for name in {name.strip(", ") for name in names} - {"", "--context"}:
                    result = run(*subcommand.split(), f"{name}=", "next")
                    self.expect(result, 2)
                    self.assertRegex(result[1], f"{name} (needs a value|takes no value)")
                    tried.add(name)
        self.assertLess({"-o", "--secret", "--force", "--password-env", "--count"}, tried)

    def test_an_empty_source_of_the_password_makes_no_key(self):
        for option in ("--password-file", "--password-env"):
            self.expect(run("keygen", "ML-DSA-44", "-o", "new", option, ""), 2, "empty")
        self.expect_files("key")

    def test_a_slip_is_named(self):
        self.expect(run("sing"), 2, "no subcommand named sing")
        self.expect(run("kat", "check"), 2, "no subcommand named check")
        self.expect(run("list", "--jsn"), 2, "no option --jsn")
        self.expect(run("info", "key", "key"), 2, "key was not expected")
        self.expect(run("keygen", "ML-DSA-44", "-o", "new", "--form", "sead"), 2, "--form", "seed")
        self.expect(run("kat", "generate", "ML-DSA-44", "--count", "0"), 2, "1 to 1000000")
        self.expect(run("info", "keys/" + "long-" * 10 + "name.pem"), 2, "name.pem", "No such file")


# Each has a secret in place of @.
MISUSES = (
    "@",
    "info @",
    "info key @",
    "info key -- @",
    "pubkey @",
    "keygen @ -o new",
    "keygen ML-DSA-44 -o new --form @",
    "sign -k @ key -o new",
    "sign --key=@ key -o new",
    "sign -k@ key -o new",
    "sign --private-key=@ -k key key -o new",
    "sign -k key @ -o new",
    "sign -k key key -o none/@",
    "sign -k key key -o new --prehash=@",
    "verify -k key -s @ key",
    "encap -k @ -o new --secret other",
    "decap -k key @ --secret new",
    "encrypt -r @",
    "encrypt -R @",
    "decrypt -i @",
    "decrypt -i identity @",
    "convert @ -o new",
    "info key --scheme @",
    "sign -k key -o new --mu @",
    "list --family @",
    "speed @",
    "help @",
    "completion @",
    "kat verify @",
    "kat generate @",
    "kat generate ML-DSA-44 --count @",
    "kat generate ML-DSA-44 --request @",
)


class Secrets(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "ML-DSA-44", "-o", "key")
        self.succeed("keygen", "age", "-o", "identity")
        self.pem = Path("key").read_text()
        self.body = "".join(self.pem.splitlines()[1:-1])

    def expect_withheld(self, command, secret, telling):
        result = run(*(word.replace("@", secret) for word in command.split()))
        self.expect(result, 2)
        for start in range(len(telling) - 7):
            self.assertNotIn(telling[start : start + 8], result[1], command)

    def test_a_key_in_place_of_a_name_is_not_shown(self):
        identity = Path("identity").read_text()
        seed = base64.b64decode(self.body)[-32:].hex()
        wrapped = base64.b64encode(self.pem.encode()).decode()
        for secret, telling in (
            (identity.split()[-1], identity[-59:-1]),
            (identity, identity[-59:-1]),
            (self.pem, self.body[30:]),
            (self.body, self.body[30:]),
            (wrapped, wrapped[80:]),
            (seed, seed),
        ):
            for command in MISUSES:
                self.expect_withheld(command, secret, telling)
        self.expect(run("decrypt", "-i", identity), 2, "expected a file's name", "may be a key")

    def test_a_key_that_the_shell_split_is_not_shown(self):
        self.expect_withheld(f"sign key -o new -k {self.pem}", "", self.body[30:])
        self.expect_withheld(f"kat verify {self.pem}", "", self.body[30:])

    @posix_only
    def test_der_is_not_shown(self):
        self.expect_withheld("info @", "04\x02\x01\x30\x0b\x06\x09the.seed.itself", "seed.itself")

    def test_a_password_is_not_shown(self):
        for options in (
            "--password @",
            "--password=@",
            "-p@",
            "--password-prompt @",
            "--password-prompt=@",
            "--password-file @",
            "--password-env @",
        ):
            self.expect_withheld(f"keygen ML-DSA-44 -o new {options}", "open.sesame", "open.sesame")


if __name__ == "__main__":
    main()
