"""pqcpp cert, and certificates where other subcommands take a key."""

import base64
import re
import unittest
from pathlib import Path

from authorities import AuthorityTest
from harness import main, run, schemes

FIXTURES = Path(__file__).resolve().parents[1] / "x509/fixtures"
VERIFY = "cert verify --trust root.crt --untrusted sub.crt"
ISSUE = "cert issue -k root --issuer root.crt"


def der_of(name):
    return base64.b64decode(Path(name).read_text().split("-----")[2])


def join(result, *names):
    Path(result).write_bytes(b"".join(Path(name).read_bytes() for name in names))


class Chains(AuthorityTest):
    def setUp(self):
        super().setUp()
        self.make_chain()

    def test_a_verdict_names_the_certificate_and_the_rule(self):
        verdict = self.do(f"{VERIFY} --host END.example --purpose serverAuth end.crt")
        self.assertRegex(verdict, r'^ok +end.crt: "CN=End" .* "CN=Root,O=Example,C=DE"')
        self.refuse(f"{VERIFY} --host other.example end.crt", 1, "CN=End", "host DNS:other.example")
        self.refuse(f"{VERIFY} --purpose codeSigning end.crt", 1, "CN=End", "codeSigning")
        self.refuse(f"{VERIFY} --at 2999-01-31T12:00:00Z end.crt", 1, "CN=Root", "expired")
        self.refuse("cert verify --trust root.crt end.crt", 1, '"CN=Sub" is not trusted')
        self.assertEqual(run("cert", "verify", "-q", "--trust", "root.crt", "end.crt"), (1, ""))

    def test_bad_input_is_no_verdict(self):
        self.refuse(f"{VERIFY} --at tomorrow end.crt", 2, "2027-01-31T12:00:00Z")
        self.refuse(f"{VERIFY} end", 2, "end: ", "PRIVATE KEY")
        self.refuse(f"{VERIFY} --crl sub.crt end.crt", 2, "sub.crt: ", "a certificate instead")
        self.refuse("cert verify end.crt", 2, "--trust")

    def test_a_key_in_the_wrong_place_is_not_repeated(self):
        secret = Path("end").read_text().splitlines()[1]
        for line in (
            f"{VERIFY} end.crt --at",
            f"{VERIFY} end.crt --purpose",
            f"{VERIFY} end.crt --host",
            "cert request -k end -o out --subject",
            "cert request -k end -o out --subject CN=a --san",
        ):
            code, message = run(*line.split(), secret)
            self.assertEqual(code, 2)
            self.assertNotIn(secret[:32], message)

    def test_a_file_may_hold_the_chain_but_gives_no_trust(self):
        join("chain", "root.crt", "end.crt", "sub.crt")
        self.assertIn('"CN=End" has', self.do("cert verify --trust root.crt chain"))
        self.do("cert issue -k end --self --ca --subject CN=Other -o other.crt")
        self.refuse("cert verify --trust other.crt chain", 1, "not a trusted anchor")
        self.do("cert issue -k sub --issuer chain --subject CN=Next --pubkey end.crt -o next.crt")
        self.do(f"{VERIFY} next.crt")

    def test_a_certificate_serves_as_a_key(self):
        Path("end.der").write_bytes(der_of("end.crt"))
        Path("wide").write_bytes(Path("end.crt").read_text().encode("utf-16"))
        join("chain", "root.crt", "sub.crt", "end.crt")
        self.do("sign -k end sub.csr -o sig")
        for name in ("end.crt", "end.der", "wide", "chain"):
            self.do(f"verify -k {name} -s sig sub.csr")
            self.assertEqual(self.do(f"pubkey {name}"), self.do("pubkey end"))
        self.refuse("sign -k end.crt sub.csr -o sig", 2, "expected a private key")
        self.do("keygen ML-KEM-768 -o kem")
        self.do(f"{ISSUE} --subject CN=Kem --pubkey kem --der -o kem.der")
        self.do("encap -k kem.der -o ciphertext --secret sent")
        self.do("decap -k kem ciphertext --secret received")
        self.expect_same("sent", "received")
        self.refuse("cert request -k kem --subject CN=Kem -o kem.csr", 2, "--pubkey")

    def test_info(self):
        digest = re.search(r"SHA-256: +\w+", self.do("info end"))[0]
        self.refuse("info end.crt", 0, "CN=End", "CN=Sub", "DNS:end.example", "ML-DSA-44", digest)
        self.refuse("info sub.crt", 0, "yes, path length 0", "keyCertSign")
        self.refuse("info sub.csr", 0, "certificate request", "CN=Sub")
        self.expect(
            run("info", "-", data=(FIXTURES / "mixed-crl.pem").read_bytes()), 0, "Revoked:  1"
        )
        self.expect(
            run("info", "-", data=(FIXTURES / "p384.der").read_bytes()), 0, "ECDSA with SHA-384"
        )

    def test_names_stay_text(self):
        hostile = der_of("end.crt").replace(b"End", b"\x1b[J").replace(b"end.ex", b"\x1b]0;\n\x9b")
        Path("hostile").write_bytes(hostile)
        for code, line in ((0, "info hostile"), (1, f"{VERIFY} hostile")):
            result = run(*line.split())
            self.expect(result, code, "CN=\\1B[J")
            self.assertNotRegex(result[1], "[\x1b\x9b]")

    def test_a_request_is_checked_and_decides_no_name(self):
        self.do("cert request -k end --subject CN=a --san DNS:bank.example --der -o a.csr")
        self.refuse(f"{ISSUE} --request a.csr -o a.crt", 0, "warning", "DNS:bank.example")
        self.assertNotIn("bank", self.do("info a.crt"))
        self.assertEqual(self.do(f"{ISSUE} --request a.csr --san DNS:bank.example -o b.crt"), "")
        Path("forged").write_bytes(Path("a.csr").read_bytes().replace(b"bank", b"tank"))
        self.refuse(f"{ISSUE} --request forged -o c.crt", 2, "signature is not valid")

    def test_a_refusal_names_its_cause_and_writes_nothing(self):
        before = {path: path.read_bytes() for path in Path().iterdir()}
        for line, cause in (
            ("cert issue -k root --subject CN=a", "--self or --issuer"),
            ("cert issue -k root --self", "--request or --subject"),
            ("cert issue -k root --self --request sub.csr", "that of -k"),
            ("cert issue -k root --self --subject CN=a --pubkey end", "that of -k"),
            ("cert issue -k sub --issuer root.crt --request sub.csr", "does not match"),
            ("cert issue -k end --issuer end.crt --request sub.csr", "not a CA"),
            (f"{ISSUE} --subject CN=a", "--pubkey"),
            (f"{ISSUE} --subject a --pubkey end", "CN=Example"),
            (f"{ISSUE} --request sub.csr --san a.example", "DNS:"),
            (f"{ISSUE} --request sub.csr --days 0", "from 1"),
        ):
            self.refuse(f"{line} -o out", 2, cause)
        self.refuse(f"{ISSUE} --request sub.csr -o root", 2, "--force")
        self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)
        self.refuse(f"{ISSUE} --request sub.csr --days 9999 -o out", 0, "outlasts")


class Stored(AuthorityTest):
    def test_a_list_revokes(self):
        for name in ("mixed-chain.pem", "mixed-crl.pem"):
            join(name, FIXTURES / name)
        line = "cert verify --trust mixed-chain.pem --at 2027-01-31T12:00:00Z mixed-chain.pem"
        self.do(line)
        self.refuse(f"{line} --crl mixed-crl.pem", 1, "CN=mlkem", "revoked")

    @unittest.skipUnless(schemes("Composite-ML-DSA"), "the chain has a composite key")
    def test_a_chain_that_pqcpp_once_issued_stays_valid(self):
        for name in ("own-root.pem", "own-chain.pem"):
            join(name, FIXTURES / name)
        self.do("cert verify --trust own-root.pem --at 2027-01-15 --host end.example own-chain.pem")

    def test_a_key_with_state_spends_one_index_for_each_certificate(self):
        self.make_chain("HSS --parameters H5/W4")
        self.do(f"{VERIFY} end.crt")
        self.refuse(f"{ISSUE} --request sub.csr --san bad -o out", 2, "DNS:")
        self.refuse("cert issue -k root --issuer sub.crt --request sub.csr -o out", 2, "match")
        self.refuse(f"{ISSUE} --request sub.csr -o sub.crt", 2, "already exists")
        self.refuse("info root", 0, "remaining: 30 ")
        self.do("keygen XMSSMT --parameters SHA2_20/4_256 -o tree")
        self.do("cert issue -k tree --self --subject CN=Tree -o tree.crt")
        self.do("cert verify --trust tree.crt tree.crt")


if __name__ == "__main__":
    main()
