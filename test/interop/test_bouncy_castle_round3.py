"""FrodoKEM, BIKE and sntrup761 between pqcpp and Bouncy Castle, in both directions."""

from itertools import product

from bouncy_castle import bouncy_castle
from harness import main
from test_bouncy_castle import PeerTest, replace_tail


class FrodoKem(PeerTest):
    """They have the sets with ISO's OIDs."""

    NAMES = tuple(
        map("-".join, product(("FrodoKEM", "eFrodoKEM"), ("976", "1344"), ("AES", "SHAKE")))
    )

    def test_their_keys(self):
        for name in self.NAMES:
            with self.subTest(name):
                theirs = name.replace("-", "").lower()
                self.their_new_key(name, theirs)
                self.exchange_secrets(theirs)

    def test_our_keys(self):
        for name in self.NAMES:
            with self.subTest(name):
                self.our_new_key(name, "key", "pub")
                self.exchange_secrets(name.replace("-", "").lower())


class UnderTheirOids(PeerTest):
    # pqcpp's name, then Bouncy Castle's with its parameters, and the length of a public key.
    SETS = (
        ("BIKE-L1", "BIKE/bike128", 1541),
        ("BIKE-L3", "BIKE/bike192", 3083),
        ("BIKE-L5", "BIKE/bike256", 5122),
        ("sntrup761", "SNTRUPrime/sntrup761", 1158),
    )

    def test_their_keys(self):
        for ours, theirs, _ in self.SETS:
            with self.subTest(ours):
                self.their_new_key(ours, theirs)
                self.exchange_secrets(theirs)

    def test_our_public_keys(self):
        """They do not know our OIDs, so our key's bytes go into their file."""
        for ours, theirs, public_bytes in self.SETS:
            with self.subTest(ours):
                self.our_new_key(ours, "our-key", "our-pub")
                bouncy_castle("keygen", theirs)
                replace_tail("pub", "our-pub", public_bytes)
                bouncy_castle("encap", theirs)
                self.we_decapsulate("our-key")


if __name__ == "__main__":
    main()
