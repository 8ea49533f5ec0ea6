"""NTRU+'s keys and secrets travel between pqcpp and Bouncy Castle, in both directions."""

from pathlib import Path

from bouncy_castle import bouncy_castle
from harness import main, run
from test_bouncy_castle import PeerTest, replace_tail

SIZES = (768, 864, 1152)


class NtruPlus(PeerTest):
    def exchange_both_ways(self, theirs, key="key", public="pub"):
        bouncy_castle("encap", theirs)
        self.we_decapsulate(key)
        self.they_decapsulate(theirs, public)

    def test_their_keys(self):
        for n in SIZES:
            with self.subTest(n):
                self.their_new_key(f"NTRU+{n}", f"NTRU+KEM{n}")
                self.exchange_both_ways(f"NTRU+KEM{n}")

    def test_our_keys(self):
        """They do not know our OIDs, so our keys' bytes go into their files."""
        for n in SIZES:
            with self.subTest(n):
                self.our_new_key(f"NTRU+{n}", "our-key", "our-pub")
                bouncy_castle("keygen", f"NTRU+KEM{n}")
                replace_tail("pub", "our-pub", 3 * n // 2)
                bouncy_castle("encap", f"NTRU+KEM{n}")
                self.we_decapsulate("our-key")

    def test_their_ciphertext_for_another_key_is_rejected(self):
        self.our_new_key("NTRU+768", "our-key", "our-pub")
        bouncy_castle("keygen", "NTRU+KEM768")
        bouncy_castle("encap", "NTRU+KEM768")
        self.expect(run("decap", "-k", "our-key", "ciphertext", "--secret", "ours"), 1, "not valid")
        self.assertFalse(Path("ours").exists())


if __name__ == "__main__":
    main()
