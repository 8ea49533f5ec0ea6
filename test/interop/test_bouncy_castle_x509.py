"""Chains and requests travel between pqcpp and Bouncy Castle, and its revocation lists to pqcpp."""

import os
import subprocess
from pathlib import Path

from authorities import AuthorityTest
from class_path import class_path
from harness import main

CLASS_PATH = class_path("bcprov", "bcutil", "bcpkix")
SOURCE = Path(__file__).resolve().with_name("BouncyCastleX509Peer.java")

# Our authorities' keys, our end key, and their authority's algorithm.
CASES = (
    ("ML-DSA-65", "ML-KEM-768", "ML-DSA-87"),
    ("SLH-DSA-SHA2-128f", "ML-DSA-44", "SLH-DSA-SHAKE-128F"),
    ("MLDSA44-ECDSA-P256-SHA256", "MLKEM768-X25519-SHA3-256", "MLDSA65-ECDSA-P384-SHA512"),
    ("MLDSA44-RSA2048-PSS-SHA256", "MLKEM768-ECDH-P256-SHA3-256", "MLDSA44-RSA2048-PKCS15-SHA256"),
    ("MLDSA65-Ed25519-SHA512", "ML-KEM-512", "MLDSA44-Ed25519-SHA512"),
    ("HSS --parameters H5/W4", "ML-DSA-44", "Ed25519"),
)


class Certificates(AuthorityTest):
    def test_in_both_directions(self):
        folders = [Path(ours.split()[0]).resolve() for ours, _, _ in CASES]
        for folder, (ours, end, theirs) in zip(folders, CASES, strict=True):
            folder.mkdir()
            os.chdir(folder)
            self.make_chain(ours, end)
            for name in ("root", "sub", "end"):
                Path(f"{name}.crt").rename(f"ours.{name}")
            self.do("cert request -k sub --subject CN=Ours --san DNS:a.example --der -o ours.csr")
            Path("algorithm").write_text(theirs)
        subprocess.run(
            ["java", "-XX:+UseSerialGC", "-cp", CLASS_PATH, SOURCE, *folders], check=True
        )
        for folder in folders:
            with self.subTest(folder.name):
                os.chdir(folder)
                self.do("cert verify --trust theirs.root theirs.end")
                self.refuse(
                    "cert verify --trust theirs.root --crl theirs.crl theirs.end", 1, "revoked"
                )
                self.do("cert issue -k root --issuer ours.root --request theirs.csr -o granted")
                self.assertIn("Their request", self.do("cert verify --trust ours.root granted"))


if __name__ == "__main__":
    main()
