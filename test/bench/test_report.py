"""The benchmark's report, from made-up timings whose ratios are known."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

REPORT = Path(__file__).resolve().parents[2] / "bench/report/report.py"


def repetitions(name, lowest, scheme="Kyber768", **counters):
    """Of eleven, the 10th percentile is the second lowest, and the median the sixth."""
    factors = [3, 0.5, 1, 1.1, 1.2, 1.25, 1.5, 2, 2, 2, 1.15]
    common = {"run_name": f"{scheme}/{name}", "iterations": 100, **counters}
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
            *repetitions("encaps/wolfssl-object", 5),
        ],
    }


def results_of(timings, **context):
    """A timing is its name's lowest time, or that and its counters."""
    families = {"X-Wing": "Hybrid", "X25519": "Classical", "A": "AB", "B": "AB"}
    benchmarks = []
    for name, timing in timings.items():
        scheme, rest = name.split("/", 1)
        lowest, counters = timing if isinstance(timing, tuple) else (timing, {})
        benchmarks += repetitions(rest, lowest, scheme, **counters)
        level = 0 if scheme == "X25519" else 1
        context[f"scheme/{scheme}"] = f"0 {level} 800 700 {families.get(scheme, scheme)}"
    return {"context": context, "benchmarks": benchmarks}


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

    def tables_of(self, timings, **context):
        """Each table's rows, by its title. A row has its cells by their headings."""
        result = self.run_on(pc=json.dumps(results_of(timings, **context)).encode())
        self.assertEqual(result.returncode, 0, result.stderr)
        text = (self.folder / "out/report.md").read_text(encoding="utf-8")
        tables = {}
        for title, *lines in (part.splitlines() for part in text.split("\n## ")[1:]):
            cells = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
            headings, _, *rows = filter(None, cells)
            tables[title] = {row[0]: dict(zip(headings[1:], row[1:], strict=True)) for row in rows}
        return tables

    def test_figures(self):
        self.assertEqual(self.run_on(pc=json.dumps(results()).encode()).returncode, 0)
        text = self.written("report.md")
        self.assertIn("| Kyber768 | 8.0 / 12.0 / - | 0.80 / 1.20 / - |", text)
        self.assertIn("| reference-avx2, liboqs | 0.80 / 0.60 / - |", text)
        self.assertIn("| Kyber768 | - / 4.0 / - | - / 0.80 / - | wolfssl-object |", text)
        self.assertIn("| Kyber768 | - / 1.60 / - |", text)  # Two threads.
        self.assertIn("| Kyber768 | 40.0 / - / - | -80% / - / - |", text)
        self.assertIn("| Kyber768 | 2 / - / - | 0 / - / - |", text)
        self.assertIn("typically 25%", text)
        self.assertIn("A &lt;CPU&gt;, 2 cores", self.written("report.html"))

    def test_rankings_order_each_column_within_a_level(self):
        timings = {"A/encaps/pqcpp": 9, "A/decaps/pqcpp": 1, "B/encaps/pqcpp": 2}
        document = results_of({**timings, "B/decaps/pqcpp": 3, "C/encaps/pqcpp": 1})
        document["context"].update({"scheme/B": "0 2 900 600 B", "scheme/C": "0 3 10 10 C"})
        (self.folder / "pc.json").write_text(json.dumps(document))
        command = [sys.executable, "-B", REPORT, "--output", "out", "--level", "1", "pc.json"]
        shown = subprocess.check_output(command, cwd=self.folder, encoding="utf-8")
        for text in (" ".join(shown.split()), self.written("report.md")):
            self.assertIn("| 1 | | B (2.0) | A (1.0) | A (800) | B (600) |", text)
            self.assertIn("| 2 | | A (9.0) | B (3.0) | B (900) | A (700) |", text)
            self.assertNotIn("C (", text)

    def test_weak_peers_give_no_ratio(self):
        rows = self.tables_of(
            {
                "HQC-1/keygen/pqcpp": 10,
                "HQC-1/keygen/liboqs": 1000,
                "Saber/keygen/pqcpp": 10,
                "Saber/keygen/reference": 40,
                "mceliece348864/keygen/pqcpp": 10,
                "mceliece348864/keygen/reference-avx2": 60,
                "mceliece348864/encaps/pqcpp": 10,
                "mceliece348864/encaps/reference-avx2": 20,
            }
        )["Against the fastest peer"]
        for column in ("pqcpp ÷ fastest", "pqcpp ÷ reference-avx2"):
            shown = {scheme: row[column] for scheme, row in rows.items()}
            self.assertEqual(shown, {"HQC-1": "", "Saber": "", "mceliece348864": "- / 0.50 / -"})
        self.assertIn("liboqs has plain C for HQC", self.written("report.md"))
        self.assertNotIn("Rainbow", self.written("report.md"))

    def test_a_strong_peer_brings_the_ratio_back_and_a_faster_weak_one_then_counts(self):
        rows = self.tables_of(
            {
                "mceliece348864/keygen/pqcpp": 10,
                "mceliece348864/keygen/reference-avx2": 60,
                "mceliece348864/keygen/libmceliece": 20,
                "Falcon-512/verify/pqcpp": 10,
                "Falcon-512/verify/reference-avx2": 50,
                "Falcon-512/verify/reference-native": 40,
            }
        )["Against the fastest peer"]
        self.assertEqual(rows["mceliece348864"]["pqcpp ÷ fastest"], "0.50 / - / -")
        self.assertEqual(rows["Falcon-512"]["pqcpp ÷ fastest"], "- / - / 0.25")
        self.assertNotIn("weak peers", self.written("report.md"))

    def test_openssl_counts_for_slh_dsa(self):
        timings = {"pqcpp": 10, "reference-avx2": 40, "openssl": 20}
        tables = self.tables_of({f"SLH-DSA-SHA2-128f/sign/{k}": v for k, v in timings.items()})
        row = tables["Against the fastest peer"]["SLH-DSA-SHA2-128f"]
        self.assertEqual((row["pqcpp ÷ fastest"], row["Fastest peer"]), ("- / 0.50 / -", "openssl"))

    def test_objects_are_set_against_strong_objects(self):
        timings = {
            "keygen/pqcpp-object": 6,
            "keygen/wolfssl-object": 12,
            "keygen/aws-lc": 8,
            "encaps/pqcpp-object": 3,
            "encaps/wolfssl-object": 6,
            "encaps/aws-lc": 12,
            "decaps/pqcpp-object": 5,
            "decaps/openssl-object": 30,
            "decaps/aws-lc": 15,
        }
        tables = self.tables_of({f"ML-KEM-768/{name}": time for name, time in timings.items()})
        row = tables["Key objects against the peers' objects"]["ML-KEM-768"]
        self.assertEqual(row["pqcpp-object ÷ fastest object"], "0.75 / 0.50 / -")
        self.assertEqual(row["Fastest peer"], "aws-lc, wolfssl-object")

    def test_what_programs_pay(self):
        timings = {
            "keygen/pqcpp": 10,
            "keygen/pqcpp-object": 12,
            "keygen/pqcpp-system-rng": 12.5,
            "sign/pqcpp": 400,
            "sign/pqcpp-load": 600,
            "sign/pqcpp-system-rng": 390,
            "verify/pqcpp": 20,
            "verify/pqcpp-load": 40,
            "exchange/pqcpp": 500,
            "exchange/pqcpp-object": 550,
        }
        tables = self.tables_of({f"ML-DSA-65/{name}": time for name, time in timings.items()})
        row = tables["What programs pay beyond the byte calls"]["ML-DSA-65"]
        self.assertEqual(list(row.values()), ["1.20", "1.10", "1.50 / 2.00", "+2.5 / -"])

    def test_hybrids_in_agreements(self):
        timings = {"X-Wing/keygen/pqcpp": 20, "X-Wing/decaps/pqcpp": 60}
        timings |= {"X25519/decaps/cryptopp": 50, "X25519/decaps/aws-lc": 25}
        row = self.tables_of(timings)["Hybrids"]["X-Wing"]
        self.assertEqual(row, {"pqcpp ÷ Agree": "0.40 / - / 1.20"})

    def test_a_signers_key_is_private_and_an_encapsulators_public(self):
        names = ("Saber/encaps", "Saber/decaps", "Dilithium2/sign", "Dilithium2/verify")
        rows = self.tables_of(
            {f"{name}/pqcpp-object": (1, {"key_bytes": size}) for size, name in enumerate(names, 1)}
        )["Memory"]
        public, private = "Public key object, bytes", "Private key object, bytes"
        self.assertEqual(rows["Saber"], {public: "1", private: "2"})
        self.assertEqual(rows["Dilithium2"], {public: "4", private: "3"})

    def test_a_familys_memory_is_the_most_of_its_sets(self):
        peaks = {"A/keygen": (2048, 0), "B/keygen": (1024, 3072), "B/sign": (5120, 0)}
        rows = self.tables_of(
            {
                f"{name}/pqcpp": (1, {"stack_bytes": stack, "heap_bytes": heap})
                for name, (stack, heap) in peaks.items()
            }
        )["Memory by family"]
        peaks = {"Peak stack, KiB": "2 / 5 / -", "Peak heap, KiB": "3 / 0 / -"}
        self.assertEqual(rows, {"AB": peaks})

    def test_each_peers_flags(self):
        timings = {"Kyber512/keygen/wolfssl-object": 1, "Kyber512/keygen/liboqs": 1}
        facts = {"version/wolfssl": "5.9", "flags/wolfssl": "-O3", "vector_code/wolfssl": "AVX2"}
        rows = self.tables_of(timings, **facts)["Peers"]
        self.assertEqual(list(rows["wolfssl"].values()), ["5.9", "AVX2", "-O3"])
        self.assertEqual(rows["liboqs"]["Flags"], "not known")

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
