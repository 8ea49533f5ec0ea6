"""Composite ML-KEM's keys and secrets travel between pqcpp and Bouncy Castle, both ways."""

from bouncy_castle import bouncy_castle
from harness import main, run
from test_bouncy_castle import PeerTest

SETS = (
    "MLKEM768-X25519-SHA3-256",
    "MLKEM768-ECDH-P256-SHA3-256",
    "MLKEM768-ECDH-P384-SHA3-256",
    "MLKEM768-ECDH-brainpoolP256r1-SHA3-256",
    "MLKEM1024-ECDH-P384-SHA3-256",
    "MLKEM1024-ECDH-brainpoolP384r1-SHA3-256",
    "MLKEM1024-ECDH-P521-SHA3-256",
)


class CompositeKem(PeerTest):
    def test_their_keys(self) -> None:
        """Half of P-521's scalars and secrets begin with a zero byte, so each set runs often."""
        for name in SETS * 5:
            with self.subTest(name):
                self.their_new_key(name, name)
                self.succeed("convert", "key", "--der", "--force", "-o", "rewritten")
                self.expect_same("rewritten", "key")
                self.exchange_secrets(name)

    def test_our_keys(self) -> None:
        for name in SETS * 5:
            with self.subTest(name):
                self.our_new_key(name, "key", "pub")
                self.exchange_secrets(name)

    def test_their_keys_with_rsa_or_x448_are_refused_by_name(self) -> None:
        for name in ("MLKEM768-RSA2048-SHA3-256", "MLKEM1024-X448-SHA3-256"):
            bouncy_castle("keygen", name)
            for file in ("key", "pub"):
                self.expect(run("info", file), 2, name)


if __name__ == "__main__":
    main()
