"""SMAUG-T's keys and secrets travel between pqcpp and Bouncy Castle, in both directions."""

from pathlib import Path

from bouncy_castle import bouncy_castle
from harness import main
from test_bouncy_castle import PeerTest, replace_tail

# pqcpp's name, then Bouncy Castle's, and the lengths of a public and a private key.
SETS = {
    "SMAUG-T1": ("SMAUGT-MODE1", 672, 832),
    "SMAUG-T3": ("SMAUGT-MODE3", 1088, 1312),
    "SMAUG-T5": ("SMAUGT-MODE5", 1440, 1728),
    "TiMER": ("SMAUGT-MODET", 672, 832),
}


class SmaugT(PeerTest):
    def test_their_keys(self):
        for ours, (theirs, _, _) in SETS.items():
            with self.subTest(ours):
                self.their_new_key(ours, theirs)
                self.exchange_secrets(theirs)

    def test_our_keys(self):
        """They do not know our OIDs, so our keys' bytes go into their files."""
        for ours, (theirs, public_bytes, private_bytes) in SETS.items():
            with self.subTest(ours):
                record = self.succeed("kat", "generate", ours, "--count", "1")
                fields = dict(line.split(" = ") for line in record.splitlines() if " = " in line)
                Path("raw").write_bytes(bytes.fromhex(fields["sk"]))
                bouncy_castle("keygen", theirs)
                replace_tail("key", "raw", private_bytes)
                self.succeed("pubkey", "key", "--der", "--force", "-o", "our-pub")
                replace_tail("pub", "raw", public_bytes)
                self.expect_same("our-pub", "pub")
                self.exchange_secrets(theirs)


if __name__ == "__main__":
    main()
