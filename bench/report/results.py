"""One run of the benchmark, read from Google Benchmark's JSON."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from weak_peers import weakness

# These change the speed of pqcpp or of a peer.
FEATURES = ("avx2", "avx512_vbmi2", "aes", "sha_ni", "vpclmulqdq", "asimd", "pmull", "sha2", "sha3")
OPERATIONS = {"keygen": 0, "encaps": 1, "sign": 1, "decaps": 2, "verify": 2, "exchange": 3}
STEPS = range(3)
EXCHANGE = OPERATIONS["exchange"]
FASTEST = "fastest"  # Stands for the fastest peer from bytes.
FASTEST_OBJECT = "fastest object"  # And this for the fastest that may keep a key object.
TWO_THREADS = "pqcpp-object-2-threads"


class UnreadableError(Exception):
    pass


@dataclass(frozen=True, order=True)
class Scheme:
    position: int
    name: str
    family: str
    level: int  # Zero below level 1.
    public_key_bytes: int
    output_bytes: int

    @property
    def is_classical(self) -> bool:
        return self.family == "Classical"


def quantile(samples: list[float], tenths: int) -> float:
    return sorted(samples)[len(samples) * tenths // 10]


def read_text(path: Path) -> str:
    """A file that has been through an editor or a Windows shell may be in any Unicode encoding."""
    contents = path.read_bytes()
    return contents.decode(json.detect_encoding(contents), errors="replace")


class Results:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        self.samples: dict[tuple[str, int], dict[str, list[float]]] = defaultdict(dict)
        self.memory: dict[tuple[str, int, str], float] = {}
        self.weaknesses: dict[tuple[str, int, str], str] = {}
        self.kems: set[str] = set()
        try:
            document = json.loads(read_text(path))
            self.context = {key: str(value) for key, value in document["context"].items()}
            for run in document["benchmarks"]:
                if run["run_type"] == "iteration":
                    self._add(run["run_name"], run)
            self.schemes = sorted({self._scheme(name) for name, _ in self.samples})
        except OSError as error:
            raise UnreadableError(f"cannot read {path}: {error.strerror}") from error
        except json.JSONDecodeError as error:
            raise UnreadableError(f"{path} is not JSON, or is cut short: {error}") from error
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise UnreadableError(f"{path} is not from ./dev bench: {error!r}") from error
        if not self.schemes:
            raise UnreadableError(f"{path} holds no timing")

    def _add(self, name: str, run: dict[str, float]) -> None:
        scheme, operation, implementation = name.split("/")
        step = OPERATIONS[operation]
        # With a second thread, a time is the inverse of the throughput of both.
        share = run["iterations"] / (run["iterations"] + run.get("partner_iterations", 0))
        self.samples[scheme, step].setdefault(implementation, []).append(run["real_time"] * share)
        if operation in {"encaps", "decaps"}:
            self.kems.add(scheme)
        if reason := weakness(name):
            self.weaknesses[scheme, step, implementation] = reason
        for kind in ("stack", "heap", "key"):
            if f"{kind}_bytes" in run:
                self.memory[scheme, step, kind] = run[f"{kind}_bytes"]

    def _scheme(self, name: str) -> Scheme:
        position, level, key, output, family = self.context[f"scheme/{name}"].split(maxsplit=4)
        return Scheme(int(position), name, family, int(level), int(key), int(output))

    def implementations(self) -> list[str]:
        names = {name for row in self.samples.values() for name in row}
        return sorted(names, key=lambda name: (not name.startswith("pqcpp"), name))

    def peers(self, scheme: str, step: int) -> list[str]:
        row = self.samples.get((scheme, step), {})
        return [name for name in row if not name.startswith("pqcpp")]

    def fastest_peer(self, scheme: str, step: int, kind: str = FASTEST) -> str | None:
        """None unless a strong peer of that kind ran. Then any other counts if it was faster."""
        with_object = kind == FASTEST_OBJECT
        peers = [name for name in self.peers(scheme, step) if with_object or "object" not in name]
        alike = [name for name in peers if ("object" in name) == with_object]
        if all((scheme, step, name) in self.weaknesses for name in alike):
            return None
        return min(peers, key=lambda name: quantile(self.samples[scheme, step][name], 1))

    def withdrawals(self) -> list[str]:
        """Why rows that have peers have no fastest one."""
        reasons = (
            reason
            for (scheme, step, name), reason in self.weaknesses.items()
            if "object" not in name and not self.fastest_peer(scheme, step)
        )
        return sorted(set(reasons))

    def time(self, scheme: str, step: int, implementation: str) -> float | None:
        """Microseconds: the 10th percentile, since other work on a machine only adds time."""
        is_kind = implementation in {FASTEST, FASTEST_OBJECT}
        name = self.fastest_peer(scheme, step, implementation) if is_kind else implementation
        samples = self.samples.get((scheme, step), {}).get(name or "")
        return quantile(samples, 1) if samples else None

    def ratio(self, scheme: str, step: int, numerator: str, denominator: str) -> float | None:
        above, below = (self.time(scheme, step, name) for name in (numerator, denominator))
        return above / below if above and below else None

    def spread(self, scheme: str, step: int, implementation: str) -> float | None:
        """How far the median lies above that percentile."""
        samples = self.samples.get((scheme, step), {}).get(implementation)
        return quantile(samples, 5) / quantile(samples, 1) - 1 if samples else None

    def description(self) -> dict[str, str]:
        every = [samples for row in self.samples.values() for samples in row.values()]
        spreads = [quantile(samples, 5) / quantile(samples, 1) - 1 for samples in every]
        features = self.context.get("cpu_features", "").split()
        return {
            "CPU": f"{self.context.get('cpu') or 'unknown'}, {self.context.get('num_cpus')} cores",
            "Features": " ".join(name for name in FEATURES if name in features),
            "Back end": self.context.get("backend", ""),
            "Compiler": self.context.get("compiler", ""),
            "Flags": self.context.get("flags", ""),
            "Date": self.context.get("date", "")[:10],
            "Repetitions": str(min(map(len, every))),
            "Spread": f"typically {quantile(spreads, 5):.0%}, "
            f"and under {quantile(spreads, 9):.0%} in nine timings of ten",
        }
