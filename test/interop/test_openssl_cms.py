"""CMS messages travel between pqcpp and OpenSSL, in both directions."""

import itertools
from pathlib import Path

from cms_parties import CONTENTS, DECRYPT, ENCRYPT, SIGN, VERIFY, CmsExchange
from harness import main, run
from openssl import openssl

SIGNERS = (
    "ML-DSA-44",
    "ML-DSA-87",
    "SLH-DSA-SHA2-128f",
    "SLH-DSA-SHAKE-128f",
    "SLH-DSA-SHAKE-192f",
)
KEMS = ("ML-KEM-512", "ML-KEM-768", "ML-KEM-1024")
MAJOR, MINOR = (int(number) for number in openssl("version").split()[1].split(".")[:2])


def their_cms(words: str) -> None:
    openssl("cms", "-binary", *words.split())


class WithOpenSsl(CmsExchange):
    def need(self, version: tuple[int, int], feature: str) -> None:
        if version > (MAJOR, MINOR):
            self.skipTest(f"OpenSSL {MAJOR}.{MINOR} has no {feature}")

    def exchange_signatures(self, ours: tuple[str, ...], theirs: str) -> None:
        their_verify = "-verify -CAfile root -in message -out out -inform "
        their_sign = f"-sign -signer cert -inkey key -in content -out message {theirs} -outform "
        for name in SIGNERS:
            with self.subTest(name):
                self.certify(name)
                self.succeed(*SIGN, *ours, "--pem")
                their_cms(their_verify + "PEM -content content")
                self.expect_content()
                their_cms(their_sign + "PEM")
                self.succeed(*VERIFY, "content")
                self.expect_content()
                self.expect(run(*VERIFY, "cert"), 1)
                for content in CONTENTS if name in SIGNERS[::2] else CONTENTS[:1]:
                    Path("content").write_bytes(content)
                    self.succeed(*SIGN, *ours, "--attach")
                    # Without attributes OpenSSL 4.0.1 needs the content again, also for its own.
                    their_cms(their_verify + ("DER -content content" if ours else "DER"))
                    self.expect_content()
                    their_cms(their_sign + "DER -nodetach")
                    self.succeed(*VERIFY)
                    self.expect_content()

    def test_signatures_with_attributes(self):
        self.need((3, 6), "SHAKE in CMS")
        self.exchange_signatures((), "-md sha512")

    def test_signatures_without_attributes(self):
        self.need((4, 0), "post-quantum signatures without attributes")
        self.exchange_signatures(("--no-attributes",), "-md sha512 -noattr")

    def test_their_streams_key_identifiers_and_several_signers(self):
        self.certify("ML-DSA-65")
        Path("content").write_bytes(CONTENTS[1])
        sign = "-sign -signer cert -inkey key -in content -out message -nodetach -outform DER "
        for options in ("-md sha512 -stream", "-md sha3-256 -keyid"):
            their_cms(sign + options)
            self.succeed(*VERIFY)
            self.expect_content()
        their_cms(sign + "-md sha384 -signer cert -inkey key -nocerts")
        self.assertEqual(self.succeed(*VERIFY, "--untrusted", "cert").count("ok "), 2)
        their_cms(sign + "-md sha512 -outform SMIME")
        self.expect(run(*VERIFY), 1, "S/MIME")

    def test_encryption(self):
        self.need((3, 6), "KEMRecipientInfo")
        for name, content in itertools.product(KEMS, CONTENTS):
            with self.subTest(name):
                self.certify(name)
                Path("content").write_bytes(content)
                for ours, form in (((), "DER"), (("--der",), "DER"), (("--pem",), "PEM")):
                    self.succeed(*ENCRYPT, *ours)
                    their_cms(
                        f"-decrypt -inkey key -recip cert -in message -out out -inform {form}"
                    )
                    self.expect_content()
                for options in (
                    "-aes-256-gcm -outform DER",
                    "-aes-128-gcm -outform PEM -stream -keyid",
                    "-aes-192-gcm -outform DER -recip_kdf HKDF-SHA384 -recip_ukm 010203",
                    "-aes-256-cbc -outform DER -stream",
                    "-aes-128-cbc -outform PEM",
                ):
                    their_cms(f"-encrypt -in content -out message -recip cert {options}")
                    said = self.succeed(*DECRYPT, "--cert", "cert")
                    self.assertEqual("unauthenticated" in said, "cbc" in options)
                    self.expect_content()


if __name__ == "__main__":
    main()
