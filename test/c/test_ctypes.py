"""Calls the shared library of the C interface through ctypes.

test_ctypes.py LIBRARY
"""

import base64
import csv
import ctypes
import hashlib
import os
import subprocess
import sys
import unittest
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = sys.argv.pop(1)
OK, REJECTED, PUBLIC_KEY_LENGTH = 0, 1, 13
DETERMINISTIC = 1

core = ctypes.CDLL(LIBRARY)
core.pqcpp_status_text.restype = c_char_p
Random = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)


class Env(ctypes.Structure):
    _fields_ = [
        ("workspace", c_void_p),
        ("workspace_bytes", c_size_t),
        ("random", Random),
        ("random_state", c_void_p),
        ("detail", c_char_p),
        ("signing", c_void_p),
        ("verifying", c_void_p),
    ]


def find(kind, name):
    function = getattr(core, f"pqcpp_find_{kind}")
    function.restype = c_void_p
    return c_void_p(function(name.encode()))


def size(what, scheme):
    function = getattr(core, f"pqcpp_{what}")
    function.restype = c_size_t
    return function(scheme)


def room(what, scheme):
    return ctypes.create_string_buffer(size(f"{what}_bytes", scheme))


def sized(*buffers):
    return [part for buffer in buffers for part in (buffer, c_size_t(len(buffer)))]


def call(operation, scheme, *arguments, draw=os.urandom):
    def fill(_state, out, count):
        ctypes.memmove(out, draw(count), count)
        return 0

    need = size(f"{operation.removesuffix('_from_seed')}_workspace", scheme)
    workspace = ctypes.create_string_buffer(need)
    env = Env(ctypes.addressof(workspace), need, Random(fill))
    return getattr(core, f"pqcpp_{operation}")(byref(env), scheme, *arguments)


def contents(der):
    """Those of the first DER element, and what follows it."""
    extra = der[1] - 0x80 if der[1] > 0x80 else 0
    length = int.from_bytes(der[2 : 2 + extra], "big") if extra else der[1]
    return der[2 + extra :][:length], der[2 + extra + length :]


def key_in(pem):
    info, _ = contents(base64.b64decode("".join(pem.read_text().splitlines()[1:-1])))
    _, after_algorithm = contents(info)
    return contents(after_algorithm)[0][1:]


class CallsFromPython(unittest.TestCase):
    def built(self, name):
        scheme = find("scheme", name)
        if not scheme:
            self.skipTest(f"this build lacks {name}")
        return scheme

    def test_an_exchange_agrees(self):
        kem = self.built("ML-KEM-768")
        parts = ("public_key", "private_key", "ciphertext", "secret", "secret")
        public, private, ciphertext, sent, received = (room(part, kem) for part in parts)
        self.assertEqual([len(public), len(private), len(ciphertext)], [1184, 2400, 1088])
        self.assertEqual(call("keypair", kem, *sized(public, private)), OK)
        self.assertEqual(call("encapsulate", kem, *sized(ciphertext, sent, public)), OK)
        self.assertEqual(call("decapsulate", kem, *sized(received, ciphertext, private)), OK)
        self.assertEqual(received.raw, sent.raw)
        self.assertNotEqual(sent.raw, bytes(32))

        status = call("encapsulate", kem, *sized(ciphertext, sent, public.raw[:-1]))
        self.assertEqual(status, PUBLIC_KEY_LENGTH)
        self.assertIn(b"public key has the wrong length", core.pqcpp_status_text(status))

    def test_nists_answers(self):
        self.built("SLH-DSA-SHA2-128f")
        with (ROOT / "kat/acvp.tsv").open() as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        cases = [row for row in rows if row["name"].endswith("f") and row["pre_hash"] == "-"]
        self.assertEqual({case["mode"] for case in cases}, {"keyGen", "sigGen"})
        for case in cases:
            with self.subTest(case["name"], id=case["tcId"]):
                self.assertEqual(hashlib.sha256(self.answer(case)).hexdigest(), case["sha256"])

    def answer(self, case):
        scheme = find("scheme", case["name"])
        drawn, key, message, context = (
            bytes.fromhex(case[field].strip("-"))
            for field in ("random", "sk", "message", "context")
        )
        if case["mode"] == "keyGen":
            public, private = room("public_key", scheme), room("private_key", scheme)
            self.assertEqual(call("keypair_from_seed", scheme, *sized(public, private, drawn)), OK)
            return public.raw + private.raw
        signature = room("signature", scheme)
        length = c_size_t(len(signature))
        flags = c_uint(0 if drawn else DETERMINISTIC)
        arguments = (signature, byref(length), *sized(message, context, key), flags)
        self.assertEqual(call("sign", scheme, *arguments, draw=lambda _count: drawn), OK)
        arguments = sized(signature, message, context, key[len(key) // 2 :])
        self.assertEqual(call("verify", find("verifier", case["name"]), *arguments), OK)
        return signature.raw[: length.value]

    def test_stored_signatures_verify(self):
        verified = 0
        for pem in sorted((ROOT / "test/fixtures").glob("*.public.pem")):
            name = pem.name.removesuffix(".public.pem")
            if verifier := find("verifier", name):
                signature = bytes.fromhex(pem.with_name(f"{name}.output.hex").read_text())
                for message, verdict in ((b"pqcpp", OK), (b"pqcpq", REJECTED)):
                    arguments = sized(signature, message, b"", key_in(pem))
                    self.assertEqual(call("verify", verifier, *arguments), verdict, name)
                verified += 1
        if not verified:
            self.skipTest("this build has no signature scheme")

    def test_an_unknown_back_end_gives_no_scheme(self):
        self.built("ML-KEM-768")
        if os.uname().machine not in {"x86_64", "aarch64"}:
            self.skipTest("there is no choice of back end")
        probe = f"import ctypes; print(ctypes.CDLL({LIBRARY!r}).pqcpp_ml_kem_768() != 0)"
        for name, expected in (("Portable", b"True\n"), ("abacus", b"False\n")):
            environment = {**os.environ, "PQCPP_BACKEND": name}
            printed = subprocess.check_output([sys.executable, "-c", probe], env=environment)
            self.assertEqual(printed, expected)


if __name__ == "__main__":
    unittest.main()
