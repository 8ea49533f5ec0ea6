"""Runs the commands of docs/signing-firmware.md. With PQCPP_TEST_DEVICE, the board's too."""

import os
import re
import shlex
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import COMMAND, CommandTest, main, posix_only

SOURCE = Path(__file__).resolve().parents[2]
PAGE = (SOURCE / "docs" / "signing-firmware.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```sh\n(.*?)```", PAGE, re.S)


def shell(script):
    result = subprocess.run(
        ["bash", "-euc", f'pqcpp() {{ command {shlex.join(COMMAND)} "$@"; }}\n{script}'],
        env={**os.environ, "PQCPP_SOURCE": str(SOURCE)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    return result.returncode, result.stdout


def alter(name, position):
    data = bytearray(Path(name).read_bytes())
    data[position] ^= 1
    Path(name).write_bytes(data)


@posix_only
@unittest.skipUnless(shutil.which("bash") and shutil.which("tar"), "needs bash and tar")
class Page(CommandTest):
    def test_a_release_is_accepted_and_an_altered_one_is_not(self):
        on_device = "PQCPP_TEST_DEVICE" in os.environ
        blocks = [each for each in BLOCKS if on_device or "PQCPP_SOURCE" not in each]
        Path("root-password.txt").write_text("correct horse\n")
        Path("firmware.bin").write_bytes(bytes(range(256)) * 9)
        for block in blocks:
            result = shell(block)
            self.expect(result, 0)
        self.expect(result, 0, "The image is accepted." if on_device else "signature is valid")
        self.assertEqual(Path("boot-key.bin").stat().st_size, 1952)

        alter("update/firmware.bin", -1)
        self.expect(shell(blocks[-1]), 1, "refused" if on_device else "not valid")
        alter("release.p7m", 1000)
        Path("checked.tar").unlink()
        self.expect(shell(next(each for each in blocks if "cms verify" in each)), 1, "FAILED")
        self.assertFalse(Path("checked.tar").exists())


if __name__ == "__main__":
    main()
