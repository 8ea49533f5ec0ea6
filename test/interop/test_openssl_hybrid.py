"""X25519MLKEM768 exchanges secrets with OpenSSL's, in both directions.

OpenSSL has no key file for it, so this calls the libcrypto in the lib folder beside its program.
"""

import ctypes
import shutil
import sys
from ctypes import byref, c_size_t, c_void_p, create_string_buffer
from pathlib import Path

from harness import SKIPPED, CommandTest, main
from openssl import PROGRAM

NAME = b"X25519MLKEM768"
PUBLIC_BYTES, PRIVATE_BYTES, CIPHERTEXT_BYTES, SECRET_BYTES = 1216, 2432, 1120, 64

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


def their_new_key():
    context, key = make("EVP_PKEY_CTX_new_from_name", None, NAME, None), c_void_p()
    call("EVP_PKEY_keygen_init", context)
    call("EVP_PKEY_generate", context, byref(key))
    return key


def their_public_bytes(key):
    share, size = create_string_buffer(PUBLIC_BYTES), c_size_t(PUBLIC_BYTES)
    call("EVP_PKEY_get_octet_string_param", key, b"encoded-pub-key", share, size, byref(size))
    return share.raw


def their_import(half, raw):
    return make(f"EVP_PKEY_new_raw_{half}_key_ex", None, NAME, None, raw, c_size_t(len(raw)))


def their_encapsulation(key):
    ciphertext, secret = create_string_buffer(CIPHERTEXT_BYTES), create_string_buffer(SECRET_BYTES)
    sizes = c_size_t(CIPHERTEXT_BYTES), c_size_t(SECRET_BYTES)
    context = operation("encapsulate", key)
    call("EVP_PKEY_encapsulate", context, ciphertext, byref(sizes[0]), secret, byref(sizes[1]))
    return ciphertext.raw, secret.raw


def their_decapsulation(key, ciphertext):
    secret, size = create_string_buffer(SECRET_BYTES), c_size_t(SECRET_BYTES)
    context = operation("decapsulate", key)
    call(
        "EVP_PKEY_decapsulate", context, secret, byref(size), ciphertext, c_size_t(len(ciphertext))
    )
    return secret.raw


class Exchanges(CommandTest):
    """A raw key is the end of its DER file."""

    def setUp(self):
        super().setUp()
        self.new_key()

    def new_key(self):
        self.succeed("keygen", NAME.decode(), "--der", "--form", "expanded", "--force", "-o", "key")
        self.succeed("pubkey", "key", "--der", "--force", "-o", "pub")

    def expect_they_decapsulate(self, key):
        self.succeed("encap", "-k", "pub", "-o", "ciphertext", "--secret", "secret")
        secret = their_decapsulation(key, Path("ciphertext").read_bytes())
        self.assertEqual(secret, Path("secret").read_bytes())

    def test_they_encapsulate_to_our_key(self):
        for _ in range(10):
            self.new_key()
            key = their_import("public", Path("pub").read_bytes()[-PUBLIC_BYTES:])
            ciphertext, secret = their_encapsulation(key)
            self.succeed("decap", "-k", "key", "-", "--secret", "secret", data=ciphertext)
            self.assertEqual(Path("secret").read_bytes(), secret)

    def test_we_encapsulate_to_their_key(self):
        for _ in range(10):
            key = their_new_key()
            wrapper = Path("pub").read_bytes()[:-PUBLIC_BYTES]
            Path("pub").write_bytes(wrapper + their_public_bytes(key))
            self.expect_they_decapsulate(key)

    def test_they_read_our_raw_private_key(self):
        key = their_import("private", Path("key").read_bytes()[-PRIVATE_BYTES:])
        self.assertEqual(their_public_bytes(key), Path("pub").read_bytes()[-PUBLIC_BYTES:])
        self.expect_they_decapsulate(key)


if __name__ == "__main__":
    main()
