"""Chains and requests travel between pqcpp and OpenSSL, and its revocation lists to pqcpp."""

import os
from pathlib import Path

from authorities import AuthorityTest
from harness import main
from openssl import openssl

CA = "-addext basicConstraints=critical,CA:TRUE -addext keyUsage=critical,keyCertSign,cRLSign"


def theirs(line):
    return openssl(*line.split())


class Certificates(AuthorityTest):
    def enter(self, name):
        folder = self.home / name
        folder.mkdir()
        os.chdir(folder)

    def setUp(self):
        super().setUp()
        self.home = Path.cwd()

    def test_openssl_accepts_what_we_issue_strictly(self):
        for authorities, end in (
            ("ML-DSA-44", "ML-KEM-512"),
            ("ML-DSA-65", "ML-KEM-1024"),
            ("ML-DSA-87", "SLH-DSA-SHAKE-128f"),
            ("SLH-DSA-SHA2-128f", "ML-DSA-65"),
        ):
            self.enter(authorities)
            self.make_chain(authorities, end)
            strictly = "verify -x509_strict -check_ss_sig -CAfile root.crt"
            theirs(f"{strictly} root.crt sub.crt")
            theirs(f"{strictly} -untrusted sub.crt -verify_hostname end.example end.crt")
            theirs(f"{strictly} -untrusted sub.crt -verify_ip 2001:db8::1 end.crt")
            subject = theirs("x509 -in root.crt -noout -subject -nameopt RFC2253")
            self.assertEqual(subject.strip(), "subject=CN=Root,O=Example,C=DE")
            self.assertEqual(theirs("x509 -in end.crt -noout -pubkey"), self.do("pubkey end"))

    def test_we_accept_their_chain_and_their_list(self):
        for algorithm in (
            "ML-DSA-65",
            "SLH-DSA-SHA2-128f",
            "RSA",
            "ED25519",
            "EC -pkeyopt group:P-384",
        ):
            self.enter(algorithm.split()[0])
            theirs(f"genpkey -algorithm {algorithm} -out root")
            theirs(
                f"req -config {os.devnull} -x509 -new -key root -subj /CN=Root {CA} -out root.crt"
            )
            self.do("keygen ML-DSA-44 -o end")
            self.do("cert request -k end --subject CN=End --san DNS:end.example -o end.csr")
            theirs(
                "x509 -req -in end.csr -copy_extensions copy -CA root.crt -CAkey root -out end.crt"
            )
            self.do("cert verify --trust root.crt --host end.example end.crt")

            Path("index").touch()
            Path("ca.cnf").write_text(
                "[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=default\n"
            )
            authority = "ca -config ca.cnf -cert root.crt -keyfile root"
            theirs(f"{authority} -gencrl -crldays 1 -out before.crl")
            theirs(f"{authority} -revoke end.crt -crl_reason keyCompromise")
            theirs(f"{authority} -gencrl -crldays 1 -out after.crl")
            self.do("cert verify --trust root.crt --crl before.crl end.crt")
            self.refuse("cert verify --trust root.crt --crl after.crl end.crt", 1, "revoked")

    def test_their_request_gets_our_certificate_and_not_its_wishes(self):
        self.make_chain()
        for name, algorithm in enumerate(("ML-DSA-87", "RSA", "EC -pkeyopt group:P-256")):
            theirs(f"genpkey -algorithm {algorithm} -out {name}")
            theirs(
                f"req -config {os.devnull} -new -key {name} -subj /CN=Theirs {CA} -out {name}.csr"
            )
            self.do(f"cert issue -k root --issuer root.crt --request {name}.csr -o {name}.crt")
            theirs(f"verify -x509_strict -CAfile root.crt {name}.crt")
            self.assertIn("CA:FALSE", theirs(f"x509 -in {name}.crt -noout -text"))


if __name__ == "__main__":
    main()
