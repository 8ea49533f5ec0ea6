"""Runs the Bouncy Castle, 1.87, on the class path in the variable PQCPP_BOUNCY_CASTLE."""

import atexit
import subprocess
from pathlib import Path

from class_path import class_path

SOURCE = Path(__file__).resolve().with_name("BouncyCastlePeer.java")
PEER = subprocess.Popen(
    ["java", "-XX:+UseSerialGC", "--class-path", class_path("bcprov"), SOURCE],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    encoding="utf-8",
)
atexit.register(PEER.communicate)


def bouncy_castle(operation: str, algorithm: str) -> None:
    """Works on the files in the current folder that BouncyCastlePeer.java names."""
    print(operation, algorithm, Path.cwd(), sep="\t", file=PEER.stdin, flush=True)
    answer = PEER.stdout.readline().strip()
    if answer != "ok":
        raise AssertionError(f"Bouncy Castle's {operation} {algorithm}: {answer or 'Java ended'}")
