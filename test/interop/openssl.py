"""Runs the OpenSSL, 3.5 or later, that the variable PQCPP_OPENSSL names."""

import os
import subprocess
import sys

from harness import SKIPPED

PROGRAM = os.environ.get("PQCPP_OPENSSL", "")
if not PROGRAM:
    print("Skipped: PQCPP_OPENSSL names no OpenSSL. ./dev interop installs one.")
    sys.exit(SKIPPED)


def openssl(*arguments):
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, check=False)
    if result.returncode != 0:
        raise AssertionError(f"openssl {' '.join(arguments)}: {result.stdout} {result.stderr}")
    return result.stdout.decode("latin-1")
