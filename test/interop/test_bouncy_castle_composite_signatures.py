"""Composite ML-DSA's keys and signatures travel to and from Bouncy Castle."""

import json

from harness import main
from test_bouncy_castle import PeerTest


class CompositeMlDsa(PeerTest):
    def names(self):
        schemes = json.loads(self.succeed("list", "--json"))
        names = [each["name"] for each in schemes if each["family"] == "Composite-ML-DSA"]
        self.assertEqual(len(names), 17)
        return names

    def test_their_keys(self):
        for name in self.names():
            with self.subTest(name):
                self.their_new_key(name, name)
                self.we_verify(name)
                self.they_verify(name)

    def test_our_keys(self):
        for name in self.names():
            with self.subTest(name):
                self.our_new_key(name, "key", "pub")
                self.we_verify(name)
                self.they_verify(name)


if __name__ == "__main__":
    main()
