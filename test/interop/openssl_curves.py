"""The prime curves give OpenSSL's points, secrets and signatures. It runs curve_calls."""

import hashlib
import random
import re
from collections.abc import Iterator
from pathlib import Path

from harness import CommandTest, main, run
from openssl import openssl

HASHES = {
    "P-256": "sha256",
    "P-384": "sha384",
    "P-521": "sha512",
    "brainpoolP256r1": "sha256",
    "brainpoolP384r1": "sha384",
}


def der(tag: int, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return bytes([tag, len(body)] if len(body) < 128 else [tag, 0x81, len(body)]) + body


def der_signature(signature: bytes) -> bytes:
    half = len(signature) // 2
    numbers = (int.from_bytes(part, "big") for part in (signature[:half], signature[half:]))
    return der(0x30, *(der(2, x.to_bytes(x.bit_length() // 8 + 1, "big")) for x in numbers))


def scalars(curve: str) -> Iterator[bytes]:
    text = openssl("ecparam", "-name", curve, "-param_enc", "explicit", "-text", "-noout")
    order = int(re.sub(r"[\s:]", "", text.split("Order")[1].split("Cofactor")[0]), 16)
    seeded = random.Random(curve)
    for d in (1, 2, order - 1, order - 2, *(seeded.randrange(1, order) for _ in range(3))):
        yield d.to_bytes((order.bit_length() + 7) // 8, "big")


def write_key(curve: str, scalar: bytes) -> bytes:
    """Writes "key" (RFC 5915) and OpenSSL's "public" for it, and returns that point."""
    oid = openssl("ecparam", "-name", curve, "-outform", "DER").encode("latin-1")
    Path("key").write_bytes(der(0x30, der(2, b"\1"), der(4, scalar), der(0xA0, oid)))
    openssl("pkey", "-in", "key", "-pubout", "-outform", "DER", "-out", "public")
    return Path("public").read_bytes()[-1 - 2 * len(scalar) :]


class Curves(CommandTest):
    def ours(self, curve: str, operation: str, *inputs: bytes) -> bytes:
        return bytes.fromhex(self.succeed(curve, operation, *(each.hex() for each in inputs)))

    def test_points_and_secrets(self) -> None:
        for curve in HASHES:
            *own, other = scalars(curve)
            point = write_key(curve, other)
            Path("public").rename(curve)
            for scalar in own:
                with self.subTest(curve=curve, scalar=scalar.hex()):
                    self.assertEqual(self.ours(curve, "point", scalar), write_key(curve, scalar))
                    secret = openssl("pkeyutl", "-derive", "-inkey", "key", "-peerkey", curve)
                    self.assertEqual(
                        self.ours(curve, "agree", scalar, point), secret.encode("latin-1")
                    )

    def test_signatures(self) -> None:
        for curve, name in HASHES.items():
            common = ("-inkey", "key", "-in", "digest", "-pkeyopt", f"digest:{name}")
            for scalar in scalars(curve):
                with self.subTest(curve=curve, scalar=scalar.hex()):
                    point = write_key(curve, scalar)
                    digest = hashlib.new(name, scalar).digest()
                    Path("digest").write_bytes(digest)

                    theirs = openssl("pkeyutl", "-sign", *common, "-pkeyopt", "nonce-type:1")
                    signature = self.ours(curve, "sign", scalar, digest, b"")
                    self.assertEqual(der_signature(signature), theirs.encode("latin-1"))
                    self.ours(curve, "verify", signature, point, digest)
                    altered = (signature.hex(), point.hex(), digest[::-1].hex())
                    self.expect(run(curve, "verify", *altered), 1)

                    hedged = self.ours(curve, "sign", scalar, digest, b"noise")
                    Path("hedged").write_bytes(der_signature(hedged))
                    openssl("pkeyutl", "-verify", *common, "-sigfile", "hedged")


if __name__ == "__main__":
    main()
