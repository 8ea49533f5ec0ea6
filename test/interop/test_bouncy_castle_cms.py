"""CMS messages travel between pqcpp and Bouncy Castle, in both directions."""

import subprocess
from pathlib import Path

from class_path import class_path
from cms_parties import CONTENTS, DECRYPT, ENCRYPT, SIGN, VERIFY, CmsExchange
from harness import main, run

JARS = class_path("bcprov", "bcutil", "bcpkix")
SOURCE = Path(__file__).resolve().with_name("BouncyCastleCmsPeer.java")
SIGNERS = (
    "ML-DSA-44",
    "ML-DSA-87",
    "SLH-DSA-SHA2-128f",
    "SLH-DSA-SHAKE-128f",
    "MLDSA44-ECDSA-P256-SHA256",
    "MLDSA44-RSA2048-PSS-SHA256",
    "MLDSA65-Ed25519-SHA512",
)
KEMS = ("ML-KEM-512", "ML-KEM-1024", "MLKEM768-X25519-SHA3-256", "MLKEM768-ECDH-P256-SHA3-256")
MODES = ((), ("--attach",), ("--no-attributes",), ("--attach", "--no-attributes"))


class WithBouncyCastle(CmsExchange):
    @classmethod
    def setUpClass(cls):
        cls.peer = subprocess.Popen(
            ["java", "-XX:+UseSerialGC", "--class-path", JARS, SOURCE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        cls.addClassCleanup(cls.peer.communicate)

    def they(self, operation: str, *options: str) -> None:
        print(operation, " ".join(options), Path.cwd(), sep="\t", file=self.peer.stdin, flush=True)
        self.assertEqual(self.peer.stdout.readline().strip(), "ok", f"{operation} {options}")

    def test_signatures(self):
        for name in SIGNERS:
            self.certify(name)
            for mode in MODES:
                with self.subTest(f"{name} {mode}"):
                    self.succeed(*SIGN, *mode)
                    self.they("verify", *mode)
                    self.expect_content()
                    self.they("sign", name, *mode)
                    self.succeed(*VERIFY, *(() if "--attach" in mode else ("content",)))
                    self.expect_content()

    def test_they_verify_hss_and_a_stream(self):
        self.certify("HSS", "--parameters", "H5/W4,H5/W4")
        Path("content").write_bytes(CONTENTS[1])
        for mode in MODES:
            with self.subTest(mode):
                self.succeed(*SIGN, *mode)
                self.they("verify", *mode)
                self.expect_content()

    def test_we_verify_their_hss(self):
        self.they("keygen")
        issue = "cert issue -k root-key --issuer root --subject CN=End --pubkey pub -o cert"
        self.succeed(*issue.split())
        Path("content").write_bytes(CONTENTS[0])
        for mode in MODES:
            with self.subTest(mode):
                self.they("sign", "LMS", *mode)
                self.succeed(*VERIFY, *(() if "--attach" in mode else ("content",)))
                self.expect_content()

    def test_encryption(self):
        for name in KEMS:
            self.certify(name)
            for content in CONTENTS if name == KEMS[0] else CONTENTS[:1]:
                with self.subTest(name):
                    Path("content").write_bytes(content)
                    self.succeed(*ENCRYPT)
                    self.they("decrypt")
                    self.expect_content()
                    for options in ((), ("hkdf",), ("hkdf", "cbc")):
                        self.they("encrypt", *options)
                        self.expect(run(*DECRYPT), 0)
                        self.expect_content()


if __name__ == "__main__":
    main()
