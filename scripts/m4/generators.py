"""The generators behind the known answers, as in kat/drbg.cpp and kat/generator.cpp."""

import hashlib
from collections.abc import Callable

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

Draw = Callable[[int], bytes]

SEED_BYTES = 48
AES_KEY_BYTES = 32
AES_BLOCK_BYTES = 16


class Drbg:
    """CTR_DRBG of SP 800-90A, with AES-256 and no derivation function."""

    def __init__(self, seed: bytes) -> None:
        self.state = bytes(SEED_BYTES)
        self(0)  # Instantiation is an update of the zero state, plus the seed.
        self.state = bytes(a ^ b for a, b in zip(self.state, seed, strict=True))

    def __call__(self, size: int) -> bytes:
        key, counter = self.state[:AES_KEY_BYTES], self.state[AES_KEY_BYTES:]
        cipher = Cipher(algorithms.AES(key), modes.CTR(counter)).encryptor()
        padding = -size % AES_BLOCK_BYTES
        stream: bytes = cipher.update(bytes(AES_BLOCK_BYTES + size + padding + SEED_BYTES))
        self.state = stream[-SEED_BYTES:]
        return stream[AES_BLOCK_BYTES:][:size]


class ShakeStream:
    """The output of SHAKE256(seed || 0), read without gaps."""

    def __init__(self, seed: bytes) -> None:
        self.shake = hashlib.shake_256(seed + b"\0")
        self.used = 0

    def __call__(self, size: int) -> bytes:
        self.used += size
        return self.shake.digest(self.used)[self.used - size :]


class Replay:
    """Gives these bytes, in order."""

    def __init__(self, given: bytes) -> None:
        self.left = given

    def __call__(self, size: int) -> bytes:
        drawn, self.left = self.left[:size], self.left[size:]
        return drawn


# By the column `generator` of kat/digests.
GENERATORS: dict[str, Callable[[bytes], Draw]] = {
    "drbg": Drbg,
    "drbg-detached": Drbg,
    "shake256": ShakeStream,
}
