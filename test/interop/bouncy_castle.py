"""Runs the Bouncy Castle, 1.87, on the class path in the variable PQCPP_BOUNCY_CASTLE."""

import atexit
import os
import subprocess
import sys
from pathlib import Path

from harness import SKIPPED

JAR = os.environ.get("PQCPP_BOUNCY_CASTLE", "")
if not JAR:
    print("Skipped: PQCPP_BOUNCY_CASTLE names no bcprov jar. ./dev interop installs one.")
    sys.exit(SKIPPED)

SOURCE = Path(__file__).resolve().with_name("BouncyCastlePeer.java")
PEER = subprocess.Popen(
    ["java", "-XX:+UseSerialGC", "--class-path", Path(JAR).resolve(), SOURCE],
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
