"""Keys, secrets and signatures travel between pqcpp and Bouncy Castle, in both directions."""

from itertools import product
from pathlib import Path

from bouncy_castle import bouncy_castle
from harness import CommandTest, main, run

# pqcpp's name, then Bouncy Castle's, and the length of a public key.
HQC = {
    "HQC-1-v5.1": ("HQC-128", 2241),
    "HQC-3-v5.1": ("HQC-192", 4514),
    "HQC-5-v5.1": ("HQC-256", 7237),
}
MCELIECE_SIZES = ("460896", "6688128", "6960119", "8192128")
MCELIECE_VARIANTS = ("", "f", "pc", "pcf")


def replace_tail(file, source, length):
    """A raw key is the end of its DER file."""
    Path(file).write_bytes(Path(file).read_bytes()[:-length] + Path(source).read_bytes()[-length:])


class PeerTest(CommandTest):
    def their_new_key(self, ours, theirs):
        """Both files must load as the scheme `ours`, and give their public file, byte for byte."""
        bouncy_castle("keygen", theirs)
        for file in ("key", "pub"):
            self.assertIn(ours, self.succeed("info", file).split())
            self.succeed("pubkey", file, "--der", "--force", "-o", "rewritten")
            self.expect_same("rewritten", "pub")

    def our_new_key(self, name, key, public):
        self.succeed("keygen", name, "--der", "--force", "-o", key)
        self.succeed("pubkey", key, "--der", "--force", "-o", public)

    def expect_same_secret(self):
        """For some schemes, they cut a secret to the length of the set's level."""
        theirs = Path("secret").read_bytes()
        self.assertIn(len(theirs), (16, 24, 32))
        self.assertEqual(Path("ours").read_bytes()[: len(theirs)], theirs)

    def we_decapsulate(self, key="key"):
        self.succeed("decap", "-k", key, "ciphertext", "--secret", "ours")
        self.expect_same_secret()

    def they_decapsulate(self, theirs, public="pub"):
        self.succeed("encap", "-k", public, "-o", "ciphertext", "--secret", "ours")
        bouncy_castle("decap", theirs)
        self.expect_same_secret()

    def exchange_secrets(self, theirs, key="key", public="pub"):
        """The last exchange is damaged, so the two must agree on the rejection secret."""
        bouncy_castle("encap", theirs)
        self.we_decapsulate(key)
        self.they_decapsulate(theirs, public)
        genuine = Path("secret").read_bytes()
        ciphertext = Path("ciphertext").read_bytes()
        Path("ciphertext").write_bytes(bytes([ciphertext[0] ^ 1]) + ciphertext[1:])
        bouncy_castle("decap", theirs)
        self.we_decapsulate(key)
        self.assertNotEqual(Path("secret").read_bytes(), genuine)

    def they_verify(self, theirs):
        Path("message").write_text("from pqcpp")
        self.succeed("sign", "-k", "key", "message", "-o", "signature")
        bouncy_castle("verify", theirs)
        Path("message").write_text("altered")
        with self.assertRaisesRegex(AssertionError, "not valid"):
            bouncy_castle("verify", theirs)

    def we_verify(self, theirs):
        Path("message").write_text("from Bouncy Castle")
        bouncy_castle("sign", theirs)
        self.succeed("verify", "-k", "pub", "-s", "signature", "message")
        self.expect(run("verify", "-k", "pub", "-s", "signature", "-", data="altered"), 1)


class Hqc(PeerTest):
    def test_their_keys(self):
        for ours, (theirs, _) in HQC.items():
            with self.subTest(ours):
                self.their_new_key(ours, theirs)
                self.exchange_secrets(theirs)

    def test_our_keys(self):
        """They do not know our OIDs, so our keys' bytes go into their files."""
        for ours, (theirs, public_bytes) in HQC.items():
            with self.subTest(ours):
                self.our_new_key(ours, "our-key", "our-pub")
                bouncy_castle("keygen", theirs)
                replace_tail("key", "our-key", 32)
                replace_tail("pub", "our-pub", public_bytes)
                self.exchange_secrets(theirs, "our-key", "our-pub")


class McEliece(PeerTest):
    def test_their_keys(self):
        """Of the smallest size only, since they take seconds to make one."""
        for variant in MCELIECE_VARIANTS:
            name = f"mceliece{MCELIECE_SIZES[0]}{variant}"
            with self.subTest(name):
                self.their_new_key(name, name)
                self.exchange_secrets(name)

    def test_our_keys(self):
        """Their factory for one set refuses the OID of another."""
        for size, variant in product(MCELIECE_SIZES, MCELIECE_VARIANTS):
            name = f"mceliece{size}{variant}"
            with self.subTest(name):
                self.our_new_key(name, "key", "pub")
                bouncy_castle("encap", name)
                self.we_decapsulate()
                self.they_decapsulate(name)


class Falcon(PeerTest):
    def test_their_keys(self):
        for name in ("Falcon-512", "Falcon-1024"):
            with self.subTest(name):
                self.their_new_key(name, name)
                self.they_verify(name)
                self.we_verify(name)


class PreHashKeys(PeerTest):
    """No command here names the hash function that is used: the key's OID does."""

    def their_bound_key(self, name, pre_hash):
        theirs = f"{name}-WITH-{pre_hash}"
        self.their_new_key(name, theirs)
        other = run("sign", "-k", "key", "--prehash", "SHA3-512", "-", "-o", "other")
        self.expect(other, 2, "binds it to the pre-hash")
        return theirs

    def test_hash_ml_dsa(self):
        for name in ("ML-DSA-44", "ML-DSA-65", "ML-DSA-87"):
            with self.subTest(name):
                theirs = self.their_bound_key(name, "SHA512")
                self.they_verify(theirs)
                self.we_verify(theirs)

    def test_hash_slh_dsa(self):
        """They sign with the fast sets only, since the others take them seconds."""
        pre_hashes = {"SHA2": ("SHA256", "SHA512"), "SHAKE": ("SHAKE128", "SHAKE256")}
        for function, bits, speed in product(pre_hashes, (128, 192, 256), "sf"):
            name = f"SLH-DSA-{function}-{bits}{speed}"
            with self.subTest(name):
                theirs = self.their_bound_key(name, pre_hashes[function][bits > 128])
                self.they_verify(theirs)
                if speed == "f":
                    self.we_verify(theirs)


if __name__ == "__main__":
    main()
