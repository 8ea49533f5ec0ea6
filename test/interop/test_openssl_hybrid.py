"""The hybrids of TLS exchange secrets with OpenSSL's, in both directions.

OpenSSL has no key file for them, so this calls the libcrypto in the lib folder beside its program.
"""

import ctypes
import shutil
import sys
from ctypes import byref, c_size_t, c_void_p, create_string_buffer
from pathlib import Path
from typing import NamedTuple

from harness import SKIPPED, CommandTest, main
from openssl import PROGRAM


class Hybrid(NamedTuple):
    name: bytes
    public_bytes: int
    private_bytes: int
    ciphertext_bytes: int
    secret_bytes: int


PREFIX = Path(shutil.which(PROGRAM)).resolve().parents[1]
PATTERNS = ("lib*/libcrypto.so.*", "lib/*/libcrypto.so.*", "lib/libcrypto.*.dylib")
LIBRARIES = [path for pattern in PATTERNS for path in sorted(PREFIX.glob(pattern), reverse=True)]
if not LIBRARIES:
    print(f"Skipped: there is no shared libcrypto under {PREFIX}.")
    sys.exit(SKIPPED)
CRYPTO = ctypes.CDLL(str(LIBRARIES[0]))


def call(name, *arguments):
    assert getattr(CRYPTO, name)(*arguments) == 1, name


def make(name, *arguments):
    function = getattr(CRYPTO, name)
    function.restype = c_void_p
    pointer = function(*arguments)
    assert pointer, name
    return c_void_p(pointer)


def operation(name, key):
    context = make("EVP_PKEY_CTX_new_from_pkey", None, key, None)
    call(f"EVP_PKEY_{name}_init", context, None)
    return context


def their_new_key(hybrid):
    context, key = make("EVP_PKEY_CTX_new_from_name", None, hybrid.name, None), c_void_p()
    call("EVP_PKEY_keygen_init", context)
    call("EVP_PKEY_generate", context, byref(key))
    return key


def their_public_bytes(hybrid, key):
    share, size = create_string_buffer(hybrid.public_bytes), c_size_t(hybrid.public_bytes)
    call("EVP_PKEY_get_octet_string_param", key, b"encoded-pub-key", share, size, byref(size))
    return share.raw


def their_import(hybrid, half, raw):
    return make(f"EVP_PKEY_new_raw_{half}_key_ex", None, hybrid.name, None, raw, c_size_t(len(raw)))


def their_encapsulation(hybrid, key):
    ciphertext, secret = (
        create_string_buffer(hybrid.ciphertext_bytes),
        create_string_buffer(hybrid.secret_bytes),
    )
    sizes = c_size_t(hybrid.ciphertext_bytes), c_size_t(hybrid.secret_bytes)
    context = operation("encapsulate", key)
    call("EVP_PKEY_encapsulate", context, ciphertext, byref(sizes[0]), secret, byref(sizes[1]))
    return ciphertext.raw, secret.raw


def their_decapsulation(hybrid, key, ciphertext):
    secret, size = create_string_buffer(hybrid.secret_bytes), c_size_t(hybrid.secret_bytes)
    context = operation("decapsulate", key)
    call(
        "EVP_PKEY_decapsulate", context, secret, byref(size), ciphertext, c_size_t(len(ciphertext))
    )
    return secret.raw


class Exchanges(CommandTest):
    """A raw key is the end of its DER file."""

    hybrid = Hybrid(b"X25519MLKEM768", 1216, 2432, 1120, 64)

    def setUp(self):
        super().setUp()
        self.new_key()

    def new_key(self):
        self.succeed(
            "keygen",
            self.hybrid.name.decode(),
            "--der",
            "--form",
            "expanded",
            "--force",
            "-o",
            "key",
        )
        self.succeed("pubkey", "key", "--der", "--force", "-o", "pub")

    def expect_they_decapsulate(self, key):
        self.succeed("encap", "-k", "pub", "-o", "ciphertext", "--secret", "secret")
        secret = their_decapsulation(self.hybrid, key, Path("ciphertext").read_bytes())
        self.assertEqual(secret, Path("secret").read_bytes())

    def test_they_encapsulate_to_our_key(self):
        for _ in range(10):
            self.new_key()
            key = their_import(
                self.hybrid, "public", Path("pub").read_bytes()[-self.hybrid.public_bytes :]
            )
            ciphertext, secret = their_encapsulation(self.hybrid, key)
            self.succeed("decap", "-k", "key", "-", "--secret", "secret", data=ciphertext)
            self.assertEqual(Path("secret").read_bytes(), secret)

    def test_we_encapsulate_to_their_key(self):
        for _ in range(10):
            key = their_new_key(self.hybrid)
            wrapper = Path("pub").read_bytes()[: -self.hybrid.public_bytes]
            Path("pub").write_bytes(wrapper + their_public_bytes(self.hybrid, key))
            self.expect_they_decapsulate(key)

    def test_they_read_our_raw_private_key(self):
        key = their_import(
            self.hybrid, "private", Path("key").read_bytes()[-self.hybrid.private_bytes :]
        )
        self.assertEqual(
            their_public_bytes(self.hybrid, key),
            Path("pub").read_bytes()[-self.hybrid.public_bytes :],
        )
        self.expect_they_decapsulate(key)


class WithP256(Exchanges):
    hybrid = Hybrid(b"SecP256r1MLKEM768", 1249, 2432, 1153, 64)


class WithP384(Exchanges):
    hybrid = Hybrid(b"SecP384r1MLKEM1024", 1665, 3216, 1665, 80)


if __name__ == "__main__":
    main()
