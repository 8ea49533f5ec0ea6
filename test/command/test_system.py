"""What the command does with files, signals and terminals."""

import os
import pty
import resource
import select
import signal
import stat
import termios
import time
from pathlib import Path

from harness import COMMAND, CommandTest, main, posix_only, run, start


class WithKey(CommandTest):
    def setUp(self):
        super().setUp()
        self.succeed("keygen", "ML-DSA-44", "-o", "key")


class Replacing(WithKey):
    def test_a_key_is_replaced_only_with_force(self):
        self.succeed("pubkey", "key", "--der", "-o", "pub")
        Path("wide").write_text(Path("key").read_text(), encoding="utf-16")
        before = {name: Path(name).read_bytes() for name in ("key", "pub", "wide")}
        for name, contents in before.items():
            self.expect(run("keygen", "ML-DSA-44", "-o", name), 2, "exists", "--force")
            self.expect(run("pubkey", "key", "-o", name), 2, "exists", "--force")
            self.expect(run("sign", "-k", "key", "-", "-o", name), 2, "holds a key", "--force")
            self.assertEqual(Path(name).read_bytes(), contents)
        self.succeed("keygen", "ML-DSA-44", "-o", "key", "--force")
        self.assertNotEqual(Path("key").read_bytes(), before["key"])
        self.expect_files(*before)

    def test_a_signature_replaces_another_but_not_its_message(self):
        Path("sig").write_text("old")
        self.expect(run("sign", "-k", "key", "sig", "-o", "./sig"), 2, "also an input")
        self.assertEqual(Path("sig").read_text(), "old")
        self.succeed("sign", "-k", "key", "-", "-o", "sig")
        self.succeed("verify", "-k", "key", "-", "-s", "sig")

    def test_an_impossible_output_names_its_cause(self):
        self.expect(run("pubkey", "key", "-o", "none/pub"), 2, "none/pub", "cannot write")
        self.expect(run("pubkey", "key", "-o", "."), 2, "folder")


@posix_only
class Files(WithKey):
    def test_secrets_are_for_their_owner_alone(self):
        Path("secret").touch(0o644)
        self.succeed("keygen", "ML-KEM-512", "-o", "kem", umask=0)
        self.succeed("encap", "-k", "kem", "-o", "ct", "--secret", "secret", umask=0o022)
        self.succeed("decap", "-k", "kem", "ct", "--secret", "same", umask=0)
        modes = [
            stat.S_IMODE(Path(name).stat().st_mode) for name in ("kem", "secret", "same", "ct")
        ]
        self.assertEqual(modes, [0o600, 0o600, 0o600, 0o644])

    def test_a_write_that_fails_leaves_the_old_file(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        before = Path("key").read_bytes()
        make = ("keygen", "ML-DSA-44", "--form", "both", "-o", "key", "--force")
        self.expect(run(*make, preexec_fn=limit_file_size), 2, "key: cannot write")
        self.assertEqual(Path("key").read_bytes(), before)
        self.expect_files("key")

    def test_one_failed_output_withholds_the_other(self):
        self.succeed("keygen", "ML-KEM-512", "-o", "kem")
        self.expect(run("encap", "-k", "kem", "-o", "ct", "--secret", "/dev/full"), 2, "No space")
        self.expect(run("encap", "-k", "kem", "-o", "/dev/full", "--secret", "ss"), 2, "No space")
        self.expect_files("key", "kem")

    def test_a_link_is_written_through(self):
        Path("sig").touch()
        Path("link").symlink_to("sig")
        self.succeed("sign", "-k", "key", "-", "-o", "link")
        self.assertEqual((Path("link").is_symlink(), Path("sig").stat().st_size), (True, 2420))

    def start_signing(self):
        """Returns once the command is reading its message."""
        process = start("sign", "-k", "key", "-", "-o", "sig")
        self.addCleanup(process.__exit__, None, None, None)
        process.stdin.write(bytes(1 << 20))  # More than a pipe holds.
        process.stdin.flush()
        return process

    def test_an_interruption_leaves_nothing(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits none.
        for interruption in (signal.SIGINT, signal.SIGTERM):
            process = self.start_signing()
            process.send_signal(interruption)
            self.assertEqual(process.wait(), -interruption)
            self.expect_files("key")

    def test_a_killed_decryption_leaves_no_plaintext(self):
        try:
            os.close(os.open(".", os.O_TMPFILE | os.O_WRONLY))
        except (AttributeError, OSError):
            self.skipTest("this file system has no files without a name")
        self.succeed("keygen", "age", "-o", "identity")
        recipient = self.succeed("pubkey", "identity").strip()
        sealed = self.succeed("encrypt", "-r", recipient, data=bytes(2 << 20)).encode("latin-1")
        Path("old").write_text("old")
        for target in ("new", "old"):
            with start("decrypt", "-i", "identity", "-o", target) as process:
                process.stdin.write(sealed[: 1 << 20])  # More than a pipe and a buffer hold.
                process.stdin.flush()
                process.kill()
            self.assertEqual(process.returncode, -signal.SIGKILL)
            self.expect_files("key", "identity", "old")
        self.assertEqual(Path("old").read_text(), "old")

    def test_a_file_that_appears_meanwhile_is_kept(self):
        process = self.start_signing()
        Path("sig").write_text("theirs")
        self.assertIn(b"exists", process.communicate()[1])
        self.assertEqual((process.returncode, Path("sig").read_text()), (2, "theirs"))
        self.expect_files("key", "sig")


@posix_only
class Terminal(WithKey):
    def converse(self, arguments, *answers):
        """Types an answer at each prompt. Returns the exit code and what the terminal showed."""
        child, terminal = pty.fork()
        if child == 0:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execvp(COMMAND[0], [*COMMAND, *arguments])
        self.addCleanup(os.close, terminal)
        shown, pending = b"", list(answers)
        try:
            while select.select([terminal], [], [], 120)[0] and (more := os.read(terminal, 4096)):
                shown += more
                if shown.endswith(b": ") and pending:
                    os.write(terminal, pending.pop(0))
        except OSError:  # How Linux says that the other side has closed.
            pass
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        self.assertTrue(termios.tcgetattr(terminal)[3] & termios.ECHO)
        return code, shown.decode()

    def test_a_prompt_hides_the_password(self):
        make = ("keygen", "ML-KEM-512", "--password-prompt", "-o", "locked")
        self.expect(self.converse(make, b"sesame\n", b"sesam\n"), 2, "differ")
        self.expect(self.converse(make, b"\x03"), -signal.SIGINT)
        self.expect(run(*make), 2, "no terminal")
        self.expect_files("key")
        self.expect(self.converse(make, b"sesame\n", b"sesame\n"), 0)
        result = self.converse(("info", "locked"), b"sesame\n")
        self.expect(result, 0, "Password for locked", "encrypted")
        self.assertNotIn("sesame", result[1])
        self.expect(run("info", "locked"), 2, "encrypted", "--password-file")
        Path("locked").rename("\x1b[2J")
        self.expect(self.converse(("info", "\x1b[2J"), b"sesame\n"), 0, r"Password for \x1B[2J")

    def test_a_passphrase_is_typed_twice_to_encrypt_and_once_to_decrypt(self):
        encrypt = ("encrypt", "--password-prompt", "key", "-o", "sealed")
        self.expect(self.converse(encrypt, b"sesame\n", b"sesam\n"), 2, "differ")
        self.expect_files("key")
        self.expect(self.converse(encrypt, b"sesame\n", b"sesame\n"), 0)
        result = self.converse(("decrypt", "sealed", "-o", "opened"), b"sesame\n")
        self.expect(result, 0, "Passphrase for sealed")
        self.expect_same("opened", "key")

    def test_long_work_shows_progress_on_a_terminal_alone(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        for errors in ({"stderr": theirs}, {}):
            with start("sign", "-k", "key", "-", "-o", "sig", **errors) as process:
                process.stdin.write(bytes(1 << 20))
                time.sleep(0.6)
                self.assertFalse(process.communicate(bytes(1 << 20))[1])
        self.assertTrue(select.select([ours], [], [], 0)[0])
        self.assertRegex(os.read(ours, 4096), rb"\A\rstandard input: \d MiB(?s:.*) \r\Z")


if __name__ == "__main__":
    main()
