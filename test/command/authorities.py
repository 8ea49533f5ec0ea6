"""A private PKI, made with the command."""

import shlex

from harness import CommandTest, run


class AuthorityTest(CommandTest):
    def do(self, line):
        return self.succeed(*shlex.split(line))

    def refuse(self, line, code, *words):
        self.expect(run(*shlex.split(line)), code, *words)

    def make_chain(self, authorities="ML-DSA-44", end="ML-DSA-44"):
        """The keys root, sub and end, and a certificate NAME.crt for each."""
        for name, scheme in (("root", authorities), ("sub", authorities), ("end", end)):
            self.do(f"keygen {scheme} -o {name}")
        self.do("cert issue -k root --self --ca --subject 'CN=Root, O=Example, C=DE' -o root.crt")
        self.do("cert request -k sub --subject CN=Sub -o sub.csr")
        self.do(
            "cert issue -k root --issuer root.crt --request sub.csr --ca --path-length 0 -o sub.crt"
        )
        self.do(
            "cert issue -k sub --issuer sub.crt --subject CN=End --pubkey end --days 30 "
            "--san DNS:end.example --san IP:2001:db8::1 --purpose serverAuth -o end.crt"
        )
