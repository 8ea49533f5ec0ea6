"""What the exchanges of CMS messages share: a root, certificates under it, and content."""

from pathlib import Path

from harness import CommandTest

# pqcpp writes the first in DER, and the second in BER with indefinite lengths.
CONTENTS = (b"firmware\r\n\x00\n", bytes(range(251)) * 4500)
SIGN = ("cms", "sign", "-k", "key", "--cert", "cert", "content", "-o", "message")
VERIFY = ("cms", "verify", "--trust", "root", "-s", "message", "-o", "out")
ENCRYPT = ("cms", "encrypt", "--to", "cert", "content", "-o", "message")
DECRYPT = ("cms", "decrypt", "-k", "key", "message", "-o", "out")


class CmsExchange(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "ML-DSA-65", "-o", "root-key")
        issue = "cert issue -k root-key --self --ca --subject CN=Root -o root"
        self.succeed(*issue.split())

    def certify(self, *scheme: str) -> None:
        """Makes the files key and cert."""
        self.succeed("keygen", *scheme, "-o", "key", "--force")
        issue = "cert issue -k root-key --issuer root --subject CN=End --pubkey key -o cert --force"
        self.succeed(*issue.split())
        Path("content").write_bytes(CONTENTS[0])

    def expect_content(self) -> None:
        self.expect_same("out", "content")
        Path("out").unlink()
