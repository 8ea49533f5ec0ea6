"""pqcpp list and pqcpp kat, as a user runs them."""

import hashlib
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import COMMAND, CommandTest, main, run

DIGESTS = [
    row.split("\t")
    for table in sorted((Path(__file__).parents[2] / "kat/digests").rglob("*.tsv"))
    for row in table.read_text().splitlines()[1:]
]


def digest_of(text):
    lines = [line + "\n" for line in text.splitlines() if " = " in line]
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def altered(text, record, field, digit=0):
    """Changes one digit of a field."""
    place = text.index(f"\n{field} = ", text.index(f"count = {record}\n")) + len(field) + 4 + digit
    return text[:place] + ("1" if text[place] == "0" else "0") + text[place + 1 :]


class Usage(CommandTest):
    def test_list_gives_the_official_sizes(self):
        listed = {scheme["name"]: scheme for scheme in json.loads(run("list", "--json")[1])}
        is_partial = "left out of this build" in run("kat", "verify", "nothing")[1]
        for name, _, _, public, private, *_ in DIGESTS:
            if is_partial and name not in listed:
                continue
            self.assertEqual(listed[name]["public_key_bytes"], int(public))
            appended = int(public) if name.startswith("TiGER") else 0  # Its records leave that out.
            self.assertEqual(listed[name]["private_key_bytes"], int(private) + appended)
        self.assertRegex(run("list")[1], r"ML-KEM-768 +KEM +Standard +3 +1184 +2400 +1088")

    def test_list_gives_cost_and_features(self):
        listed = {scheme["name"]: scheme for scheme in json.loads(run("list", "--json")[1])}
        kem = listed["ML-KEM-768"]
        self.assertEqual((kem["cost"], kem["representative"]), ("Low", True))
        self.assertEqual(kem["features"], ["PublicKeyFromBytes"])
        self.assertLessEqual({"Context", "ExternalMu"}, set(listed["ML-DSA-65"]["features"]))
        slow = listed["SLH-DSA-SHAKE-256s"]
        self.assertEqual((slow["cost"], slow["representative"]), ("VeryHigh", False))

    def test_bad_usage_exits_with_2(self):
        self.expect(run(), 2, "Usage")
        self.expect(run("kat"), 2, "verify")
        self.expect(run("frobnicate"), 2, "frobnicate")
        self.expect(run("kat", "generate"), 2, "NAME")
        self.expect(run("kat", "generate", "Kyber512", "--count", "0"), 2, "--count")
        self.expect(run("kat", "generate", "Kyber512", "--count", "-1"), 2, "--count")
        self.expect(run("kat", "generate", "Kyber513"), 2, "nearest are Kyber512")
        self.expect(run("kat", "verify", "Kyber513"), 2, "nearest are Kyber512")
        self.expect(run("--help"), 0, "Examples")

    def test_the_environment_forces_a_backend(self):
        self.expect(run("kat", "verify", "Kyber512", backend="portable"), 0, "(portable)")
        self.expect(run("kat", "verify", backend="sse9"), 2, "PQCPP_BACKEND", "sse9", "portable")
        foreign = "avx2" if "neon" in run("list")[1] else "neon"
        self.expect(run("list", backend=foreign), 2, "lacks", foreign)

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_full_disk_is_an_error(self):
        with Path("/dev/full").open("wb") as full:
            command = [*COMMAND, "kat", "generate", "Kyber512"]
            result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, check=False)
        self.expect((result.returncode, result.stderr.decode()), 2, "cannot write")


class Generate(CommandTest):
    def test_the_default_is_the_official_file(self):
        wanted = next(row[2] for row in DIGESTS if row[:2] == ["Kyber768", "100"])
        text = run("kat", "generate", "kyber-768")[1]
        self.assertEqual(digest_of(text), wanted)
        self.assertTrue(text.startswith("# Kyber768\n\ncount = 0\n"))

    def test_a_request_is_answered(self):
        text = run("kat", "generate", "ML-KEM-512", "--count", "3")[1]
        request = re.sub(r"^(pk|sk|ct|ss) = .*", r"\1 =", text, flags=re.MULTILINE)
        arguments = ("kat", "generate", "ML-KEM-512", "--request", "-")
        self.assertEqual(run(*arguments, data=request), (0, text))
        code, output = run(*arguments, data=request + "count = 3\nseed = 00\n")
        self.expect((code, output), 2, "48 bytes")
        self.assertNotIn("pk =", output)


class Verify(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.text = run("kat", "generate", "Kyber512", "--count", "3")[1]

    def verify(self, data):
        return run("kat", "verify", "-", data=data)

    def test_the_scheme_comes_from_the_contents(self):
        self.expect(
            self.verify(self.text.replace("Kyber512", "ML-KEM-512")), 0, "Kyber512, 3 records"
        )
        other = run("kat", "generate", "ML-KEM-512", "--count", "1")[1]
        self.expect(self.verify(other), 0, "ML-KEM-512, 1 record", "the official file has 100")

    def test_the_way_it_was_saved_makes_no_difference(self):
        text = self.text
        for data in (
            text.replace("\n", "\r\n"),
            text.replace("\n", "\r"),
            text.lower(),
            "\ufeff" + text[text.index("count") :],
            ("\ufeff" + text).encode("utf-16-le"),
            ("\ufeff" + text).encode("utf-16-be"),
            text.encode("utf-16-le"),
            text.encode("utf-32"),
            text.replace("\npk", "\n# pk = a comment\n\npk"),
            text.replace(" = ", "=").replace("\n", " \n\t"),
            text.replace("\n\n", "\n").rstrip(),
        ):
            self.expect(self.verify(data), 0, "3 records")

    def test_the_first_difference_is_named(self):
        for record in (0, 2):
            for field in ("pk", "sk", "ct", "ss"):
                result = self.verify(altered(altered(self.text, 2, "ss", 63), record, field, 10))
                self.expect(result, 1, f"record {record}, field {field}", "Kyber512", "byte 5")
        self.expect(self.verify(altered(self.text, 1, "seed")), 1, "record 1, field pk")

    def test_quick_stops_after_the_first_record(self):
        self.expect(run("kat", "verify", "--quick", "Kyber512"), 0, "1 record ")

    def test_a_file_may_leave_out_its_keys(self):
        partial = re.sub(r"^[ps]k = .*\n", "", self.text, flags=re.MULTILINE)
        self.expect(self.verify(partial), 0, "3 records", "no pk", "no sk")
        self.expect(self.verify(altered(partial, 2, "ct")), 1, "record 2, field ct")

    def test_signature_files_are_checked_too(self):
        text = run("kat", "generate", "Dilithium2", "--count", "2")[1]
        self.expect(self.verify(text), 0, "Dilithium2, 2 records")
        self.expect(self.verify(altered(text, 1, "sm", 7)), 1, "record 1, field sm", "byte 3")
        self.expect(self.verify(altered(text, 1, "smlen")), 1, "record 1, field smlen")
        self.expect(self.verify(text.replace("mlen = 66", "mlen = 65")), 2, "msg must be 65 bytes")
        self.expect(self.verify(text[:-10]), 2, "cut short")

    def test_records_with_a_detached_signature_are_read_and_written(self):
        text = self.succeed("kat", "generate", "HAETAE2", "--count", "2")
        self.expect(self.verify(text), 0, "HAETAE2, 2 records")
        partial = re.sub(r"^[ps]k = .*\n", "", text, flags=re.MULTILINE)
        self.expect(self.verify(partial), 0, "HAETAE2, 2 records", "no pk")
        self.expect(self.verify(altered(text, 1, "sig", 7)), 1, "record 1, field sig", "byte 3")
        self.expect(self.verify(altered(text, 1, "siglen")), 1, "record 1, field siglen")
        self.expect(self.verify(text.replace("\nsig", "\nsm")), 2, "has no siglen")
        self.expect(self.verify(text[:-10]), 2, "cut short")
        request = re.sub(r"^(pk|sk|siglen|sig) = .*", r"\1 =", text, flags=re.MULTILINE)
        for form in (request, request.replace("\nsig", "\nsm")):
            answer = run("kat", "generate", "HAETAE2", "--request", "-", data=form)
            self.assertEqual(answer, (0, text))

    def test_a_cut_file_never_passes(self):
        last = self.text.index("count = 2")
        ends = {match.start() for match in re.finditer(r"\n|= |(?<== )", self.text)}
        for end in [*ends, last + 3, len(self.text) - 3, len(self.text) - 4, 500, 501]:
            if not re.search(r"ss = \w{64}\s*$", self.text[:end]):
                self.expect(self.verify(self.text[:end]), 2)

    def test_a_damaged_file_names_its_fault(self):
        text = self.text
        self.expect(self.verify(""), 2, "no records")
        self.expect(self.verify(text.encode("utf-16")[:-1]), 2, "cut short inside a UTF-16")
        self.expect(self.verify("# Kyber512\n\n"), 2, "no records")
        self.expect(self.verify(b"\xfd7zXZ\0\0"), 2, "compressed")
        self.expect(self.verify(text.replace("ct = ", "ct = Z", 1)), 2, "line 7", "hexadecimal")
        self.expect(self.verify(text.replace("count = 1", "count = 4")), 2, "expected record 1")
        self.expect(self.verify(text.replace("count = 1\n", "")), 2, "seed twice")
        self.expect(self.verify(text.replace("count = 0\n", "")), 2, "begin with count")
        self.expect(self.verify(text + "colour = 00\n"), 2, "not a field")
        self.expect(self.verify(text + "sm = 00\n"), 2, "no such field")
        self.expect(self.verify(re.sub(r"k = ..", "k = ", text)), 2, "no scheme", "799")

    def test_every_target_is_reported_and_the_worst_decides(self):
        with tempfile.TemporaryDirectory() as folder:
            good, bad = Path(folder, "good.rsp"), Path(folder, "bad.rsp")
            good.write_text(self.text)
            bad.write_text(altered(self.text, 1, "ct"))
            self.expect(
                run("kat", "verify", bad, good, "Kyber512"), 1, "FAILED", "3 records", "100 records"
            )
            self.expect(
                run("kat", "verify", Path(folder, "none.rsp"), bad), 2, "cannot open", "FAILED"
            )
            self.expect(run("kat", "verify", folder), 2)


if __name__ == "__main__":
    main()
