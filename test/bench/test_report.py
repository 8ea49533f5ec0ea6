"""The benchmark's report, from made-up timings whose ratios are known."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REPORT = Path(__file__).resolve().parents[2] / "bench/report/report.py"


def repetitions(name, lowest, **counters):
    """Of eleven, the 10th percentile is the second lowest, and the median the sixth."""
    factors = [3, 0.5, 1, 1.1, 1.2, 1.25, 1.5, 2, 2, 2, 1.15]
    common = {"run_name": f"Kyber768/{name}", "iterations": 100, **counters}
    runs = [{**common, "run_type": "iteration", "real_time": lowest * each} for each in factors]
    return [*runs, {**common, "run_type": "aggregate", "real_time": 0.001}]


def results(slowness=1):
    return {
        "context": {"cpu": "A <CPU>", "num_cpus": 2, "scheme/Kyber768": "4 3 1184 1088 Kyber"},
        "benchmarks": [
            *repetitions("keygen/pqcpp", 8 * slowness, stack_bytes=2048, heap_bytes=0),
            *repetitions("keygen/reference-avx2", 10),
            *repetitions("keygen/liboqs", 16),
            *repetitions("keygen/reference", 40),
            *repetitions("encaps/pqcpp", 12 * slowness),
            *repetitions("encaps/pqcpp-object", 4),
            *repetitions("encaps/pqcpp-object-2-threads", 4.4, partner_iterations=76),
            *repetitions("encaps/reference-avx2", 20),
            *repetitions("encaps/liboqs", 10),
            *repetitions("encaps/openssl", 1),
        ],
    }


class Report(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_on(self, **files):
        for name, contents in files.items():
            (self.folder / f"{name}.json").write_bytes(contents)
        command = [sys.executable, "-B", REPORT, "--output", "out", *(f"{n}.json" for n in files)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def written(self, name):
        return " ".join((self.folder / "out" / name).read_text(encoding="utf-8").split())

    def test_figures(self):
        self.assertEqual(self.run_on(pc=json.dumps(results()).encode()).returncode, 0)
        text = self.written("report.md")
        self.assertIn("| Kyber768 | 8.0 / 12.0 / - | 0.80 / 1.20 / - | - / 0.40 / - |", text)
        self.assertIn("| reference-avx2, liboqs |", text)
        self.assertIn("| Kyber768 | - / 1.60 / - |", text)  # Two threads.
        self.assertIn("| Kyber768 | 40.0 / - / - | -80% / - / - |", text)
        self.assertIn("| Kyber768 | 2 / - / - | 0 / - / - |", text)
        self.assertIn("typically 25%", text)
        self.assertIn("A &lt;CPU&gt;, 2 cores", self.written("report.html"))

    def test_two_machines_in_any_encoding(self):
        self.run_on(
            pc=json.dumps(results()).encode("utf-8-sig"), pi=json.dumps(results(5)).encode("utf-16")
        )
        text = self.written("report.md")
        self.assertIn("| pi ÷ pc |", text)
        self.assertIn("| 40.0 / 60.0 / - | 4.00 / 6.00 / - | 5.00 / 5.00 / - |", text)

    def test_bad_files_are_named_and_nothing_is_written(self):
        empty = {**results(), "benchmarks": []}
        for contents, cause in [
            (b"", "is not JSON"),
            (json.dumps(results()).encode()[:-9], "cut short"),
            (b"[1]", "is not from ./dev bench"),
            (json.dumps({**results(), "context": {}}).encode(), "is not from ./dev bench"),
            (json.dumps(empty).encode(), "holds no timing"),
        ]:
            with self.subTest(cause):
                result = self.run_on(bad=contents)
                self.assertEqual(result.returncode, 2)
                self.assertRegex(result.stderr, f"^report: bad.json .*{cause}")
                self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
