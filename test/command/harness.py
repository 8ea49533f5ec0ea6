"""What the tests of the command share. Each is run as: TEST.py [EMULATOR...] PQCPP"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

COMMAND = sys.argv[1:]
ON_WINDOWS = COMMAND[-1].endswith(".exe")
SKIPPED = 77

posix_only = unittest.skipIf(ON_WINDOWS, "needs POSIX modes, signals and terminals")


def start(*arguments, **options):
    """Without a terminal, so that nothing waits at a password prompt."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*COMMAND, *arguments], start_new_session=True, **pipes | options)


def run(*arguments, data=b"", backend="", environment=None, **options):
    """The exit code, and all that was written as Latin-1."""
    variables = {**os.environ, "PQCPP_BACKEND": backend, **(environment or {})}
    with start(*arguments, env=variables, **options) as process:
        output, errors = process.communicate(data.encode() if isinstance(data, str) else data)
    return process.returncode, (output + errors).decode("latin-1")


def schemes(*families):
    return [
        each["name"] for each in json.loads(run("list", "--json")[1]) if each["family"] in families
    ]


class CommandTest(unittest.TestCase):
    """Each test has an empty folder as its working directory, and another for its ledgers."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)
        ledgers = tempfile.TemporaryDirectory()
        self.addCleanup(ledgers.cleanup)
        os.environ["XDG_STATE_HOME"] = ("Z:" if ON_WINDOWS else "") + ledgers.name  # Wine's drive.

    def expect(self, result, code, *words):
        self.assertEqual(result[0], code, result[1][:500])
        for word in words:
            self.assertIn(word, result[1])

    def succeed(self, *arguments, **options):
        result = run(*arguments, **options)
        if result[0] != 0 and "PQCPP_FAMILIES left out of this build" in result[1]:
            self.skipTest(result[1].strip())
        self.expect(result, 0)
        return result[1]

    def expect_files(self, *names):
        self.assertCountEqual([path.name for path in Path().iterdir()], names)

    def expect_same(self, first, second):
        self.assertEqual(Path(first).read_bytes(), Path(second).read_bytes())


def main():
    unittest.main(argv=sys.argv[:1])
