"""Composite ML-DSA's keys and signatures travel to and from Bouncy Castle."""

from harness import main, schemes
from test_bouncy_castle import PeerTest

NAMES = schemes("Composite-ML-DSA")


class CompositeMlDsa(PeerTest):
    def setUp(self):
        super().setUp()
        self.assertEqual(len(NAMES), 17)

    def test_their_keys(self):
        for name in NAMES:
            with self.subTest(name):
                self.their_new_key(name, name)
                self.we_verify(name)
                self.they_verify(name)

    def test_our_keys(self):
        for name in NAMES:
            with self.subTest(name):
                self.our_new_key(name, "key", "pub")
                self.we_verify(name)
                self.they_verify(name)


if __name__ == "__main__":
    main()
