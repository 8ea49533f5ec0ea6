"""Has a device reproduce the known answers of kat/, whose records are those of kat/generate.cpp."""

import base64
import hashlib
from collections.abc import Iterator

from builds import Failure
from emulator import Call, Device, Reply
from generators import GENERATORS, SEED_BYTES, Draw, Replay
from sets import ACVP_CASES, DIGESTS, ROOT, Row

Fields = dict[str, int | bytes]

FIXTURES = ROOT / "test/fixtures"
# A set whose first record takes more instructions runs no other.
COSTLY_RECORD = 60_000_000


def succeeded(reply: Reply, what: str) -> Reply:
    if reply.status != 0:
        raise Failure(f"{what} fails with status {reply.status}")
    return reply


def generate(device: Device, draw: Draw) -> tuple[bytes, bytes]:
    reply = succeeded(device.call(Call.GENERATE, draw=draw, cost="keygen"), "key generation")
    return reply.first, reply.second


def sign(device: Device, key: bytes, message: bytes, context: bytes, draw: Draw | None) -> bytes:
    call = Call.SIGN if draw else Call.SIGN_DETERMINISTICALLY
    reply = device.call(call, key, b"", message, context, draw=draw, cost="sign")
    return succeeded(reply, "signing").first


def verify(device: Device, key: bytes, signature: bytes, message: bytes, context: bytes) -> None:
    reply = device.call(Call.VERIFY, key, signature, message, context, cost="verify")
    succeeded(reply, "verification")
    is_first = device.costs["verify"].calls == 1
    if is_first and device.call(Call.VERIFY, key, signature, message + b".", context).status == 0:
        raise Failure("a signature verifies for another message")


def kem_fields(device: Device, digest: Row, draw: Draw) -> Fields:
    public_key, private_key = generate(device, draw)
    sent = device.call(Call.ENCAPSULATE, public_key, draw=draw, cost="encapsulate")
    _, ciphertext, secret = succeeded(sent, "encapsulation")
    received = device.call(Call.DECAPSULATE, private_key, ciphertext, cost="decapsulate")
    if succeeded(received, "decapsulation").second != secret:
        raise Failure("decapsulation gives another secret")
    recorded = private_key[: int(digest["sk_bytes"])]
    return {"pk": public_key, "sk": recorded, "ct": ciphertext, "ss": secret}


def signed_message(name: str, signature: bytes, message: bytes) -> bytes:
    """That of NIST's API. Falcon's has the message between the nonce and the rest."""
    if name.startswith(("AIMer", "MQLR", "MQRR", "Rainbow")):
        return message + signature
    if not name.startswith("Falcon") or "padded" in name:
        return signature + message
    nonce, tail = signature[1:41], bytes([signature[0] - 0x10]) + signature[41:]
    return len(tail).to_bytes(2, "big") + nonce + message + tail


def signature_fields(device: Device, digest: Row, draw: Draw, message: bytes) -> Fields:
    public_key, private_key = generate(device, draw)
    fields: Fields = {"mlen": len(message), "msg": message, "pk": public_key, "sk": private_key}
    is_detached = digest["generator"] == "drbg-detached"
    context = b""
    if is_detached:  # The signer's bytes are drawn first.
        for_signer = Replay(draw(32))
        context, draw = draw(draw(1)[0]), for_signer
    signature = sign(device, private_key, message, context, draw)
    verify(device, public_key, signature, message, context)
    if is_detached:
        return fields | {"siglen": len(signature), "sig": signature}
    signed = signed_message(digest["name"], signature, message)
    return fields | {"smlen": len(signed), "sm": signed}


def records(device: Device, digest: Row) -> Iterator[bytes]:
    generator = GENERATORS[digest["generator"]]
    requests = generator(bytes(range(SEED_BYTES)))
    for count in range(100):
        seed = requests(SEED_BYTES)
        fields: Fields = {"count": count, "seed": seed}
        if device.description.shared_secret:
            fields |= kem_fields(device, digest, generator(seed))
        else:
            fields |= signature_fields(device, digest, generator(seed), requests(33 * (count + 1)))
        yield "".join(
            f"{name} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
            for name, value in fields.items()
        ).encode()


def check_digests(device: Device, digests: list[Row], first_only: bool) -> str:
    expected = {int(row["records"]): row["sha256"] for row in digests}
    text = hashlib.sha256()
    for done, record in enumerate(records(device, digests[0]), 1):
        text.update(record)
        if done in expected and text.hexdigest() != expected[done]:
            raise Failure(f"the digest after record {done - 1} is not that of kat/digests")
        spent = sum(cost.instructions.total() for cost in device.costs.values())
        if done == max(expected) or (done == 1 and (first_only or spent > COSTLY_RECORD)):
            break
    return "1 record" if done == 1 else f"{done} records"


def check_acvp(device: Device, cases: list[Row]) -> str:
    """A key pair, and a signature without a pre-hash."""
    for mode in ("keyGen", "sigGen"):
        case = next(case for case in cases if case["mode"] == mode and case["pre_hash"] == "-")
        random, key, message, context = (
            bytes.fromhex(case[column].strip("-"))
            for column in ("random", "sk", "message", "context")
        )
        if mode == "keyGen":
            result = b"".join(generate(device, Replay(random)))
        else:
            result = sign(device, key, message, context, Replay(random) if random else None)
            verify(device, key[len(key) // 2 :], result, message, context)
        if hashlib.sha256(result).hexdigest() != case["sha256"]:
            raise Failure(f"ACVP's {mode} case {case['tcId']} has another result")
    return "2 ACVP cases"


def key_in(subject_public_key_info: bytes) -> bytes:
    """Steps into the SEQUENCE, over the algorithm, and into the BIT STRING."""
    rest = subject_public_key_info
    for is_skipped in (False, True, False):
        header = 2 + (rest[1] - 0x80 if rest[1] > 0x80 else 0)
        rest = rest[header + (rest[1] if is_skipped else 0) :]
    return rest[1:]


def check_stored_signature(device: Device, name: str) -> str:
    """test/fixtures/README.md describes the files."""
    name = name.removesuffix("-SHA256")  # The stored HSS key has that hash.
    pem = FIXTURES / f"{name}.public.pem"
    if device.description.shared_secret or not pem.exists():
        raise Failure("test/fixtures has no signature of this set")
    der = base64.b64decode("".join(pem.read_text().splitlines()[1:-1]))
    signature = bytes.fromhex((FIXTURES / f"{name}.output.hex").read_text())
    verify(device, key_in(der), signature, b"pqcpp", b"")
    return "a stored signature"


def check(device: Device, name: str, first_only: bool) -> str:
    """Says what was reproduced, or raises Failure."""
    if digests := [row for row in DIGESTS if row["name"] == name]:
        return check_digests(device, digests, first_only)
    if cases := [row for row in ACVP_CASES if row["name"] == name]:
        return check_acvp(device, cases)
    return check_stored_signature(device, name)  # A scheme with state only verifies here.
