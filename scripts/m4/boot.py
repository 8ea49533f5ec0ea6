"""Runs examples/boot on an image that the host's command has signed, and on altered ones."""

import os
import subprocess
from pathlib import Path

from builds import CORTEX_M4, FOLDER, Build, Failure, output_of
from object_checks import require_freestanding
from sets import ROOT, Set

PQCPP = Path(os.environ.get("PQCPP_COMMAND", ROOT / "build/release/pqcpp"))
FILES = FOLDER / "boot"
CONTEXT = "firmware-v1"


def new_key(name: str) -> Path:
    key = FILES / f"{name}.pem"
    output_of(PQCPP, "keygen", "ML-DSA-65", "--force", "-o", key)
    return key


def signature_of(image: bytes, key: Path, context: str = CONTEXT) -> bytes:
    signed, signature = FILES / "signed.bin", FILES / "signed.sig"
    signed.write_bytes(image)
    output_of(PQCPP, "sign", "-k", key, "--context", context, signed, "--force", "-o", signature)
    return signature.read_bytes()


def refusal(verifier: Path, image: bytes, signature: bytes) -> str | None:
    """None if the image runs."""
    (FILES / "slot.bin").write_bytes(image)
    (FILES / "slot.sig").write_bytes(signature)
    command = (ROOT / "examples/boot/run.sh", verifier, FILES / "slot.bin", FILES / "slot.sig")
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    console = result.stdout + result.stderr
    if result.returncode == 0 and "The application is running" in console:
        return None
    if result.returncode == 1 and console.startswith("The image is refused"):
        return console.strip()
    raise Failure(f"the board neither boots nor refuses: {console.strip()}")


def flipped(data: bytes, position: int) -> bytes:
    return data[:position] + bytes([data[position] ^ 1]) + data[position + 1 :]


def check(sets: list[Set]) -> str:
    """Uses the build that has run those sets."""
    if not PQCPP.exists():
        print("Building the host's command, to sign with")
        output_of(ROOT / "dev", "demo")
    FILES.mkdir(parents=True, exist_ok=True)
    key, public_key = new_key("vendor"), FILES / "vendor.bin"
    output_of(PQCPP, "pubkey", key, "--raw", "--force", "-o", public_key)
    build = Build("usual", sets, [*CORTEX_M4, f"-DBOOT_PUBLIC_KEY={public_key}"])
    build.make("verifier", "application")
    verifier = build.parts / "boot/verifier.elf"
    require_freestanding(verifier)

    image = (build.parts / "boot/application.bin").read_bytes() + bytes(5000)  # Several pages.
    signature = signature_of(image, key)
    if message := refusal(verifier, image, signature):
        raise Failure(f"the signed image does not boot. {message}")
    altered = {
        "an altered first page": (flipped(image, 100), signature),
        "an altered last byte": (flipped(image, len(image) - 1), signature),
        "a shortened image": (image[:-1], signature),
        "an altered signature": (image, flipped(signature, 1000)),
        "another key": (image, signature_of(image, new_key("stranger"))),
        "another context": (image, signature_of(image, key, "other")),
    }
    for name, slot in altered.items():
        if not refusal(verifier, *slot):
            raise Failure(f"the board boots with {name}")
    return f"boots the signed image, and refuses {', '.join(altered)}"
