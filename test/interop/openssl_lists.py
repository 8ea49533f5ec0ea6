"""OpenSSL honours the revocation lists of IssueCRL. It runs issue_lists."""

from harness import CommandTest, main
from openssl import openssl


def verify(certificate, revocations):
    strictly = "verify -x509_strict -crl_check -CAfile root.crt"
    return openssl(*strictly.split(), "-CRLfile", revocations, certificate)


class Lists(CommandTest):
    def test_only_the_listed_certificate_is_refused(self):
        for scheme in ("ML-DSA-44", "ML-DSA-87", "SLH-DSA-SHA2-128f"):
            with self.subTest(scheme):
                self.succeed(scheme)
                self.assertIn("OK", verify("revoked.crt", "before.crl"))
                self.assertIn("OK", verify("kept.crt", "after.crl"))
                with self.assertRaisesRegex(AssertionError, "certificate revoked"):
                    verify("revoked.crt", "after.crl")


if __name__ == "__main__":
    main()
