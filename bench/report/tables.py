"""The report's tables."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from results import FASTEST, STEPS, TWO_THREADS, Results, Scheme

Figure = Callable[[str, int], float | None]  # Of a scheme and a step.
Column = tuple[str, Callable[[Scheme], str]]

ORDER = "A cell has key generation / encapsulation or signing / decapsulation or verification."
HEKKALA_SETS = (
    *("Kyber512", "Kyber768", "Kyber1024", "LightSaber", "Saber", "FireSaber"),
    *("Dilithium2", "Dilithium3", "Dilithium5"),
)


class Table(NamedTuple):
    title: str
    note: str
    rows: list[list[str]]  # The first has the headings.

    def markdown(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows, strict=True)]
        rows = [self.rows[0], ["-" * width for width in widths], *self.rows[1:]]
        lines = [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows]
        return "\n\n".join(filter(None, [f"## {self.title}", self.note, "\n".join(lines)]))


def amount(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:.0f}"


def quotient(value: float) -> str:
    return f"{value:.2f}" if value >= 0.01 else f"{value:.3f}"


def by_step(figure: Figure, style: Callable[[float], str]) -> Callable[[Scheme], str]:
    def cell(scheme: Scheme) -> str:
        values = [figure(scheme.name, step) for step in STEPS]
        if values.count(None) == len(values):
            return ""
        return " / ".join("-" if value is None else style(value) for value in values)

    return cell


def times(run: Results, name: str) -> Column:
    return f"{name}, µs", by_step(lambda scheme, step: run.time(scheme, step, name), amount)


def ratios(run: Results, above: str, below: str) -> Column:
    cell = by_step(lambda scheme, step: run.ratio(scheme, step, above, below), quotient)
    return f"{above} ÷ {below}", cell


def table(title: str, note: str, schemes: list[Scheme], columns: list[Column]) -> Table:
    """Without empty rows and columns."""
    columns = [(heading, cell) for heading, cell in columns if any(map(cell, schemes))]
    rows = [[scheme.name, *(cell(scheme) for _, cell in columns)] for scheme in schemes]
    headings = ["Scheme", *(heading for heading, _ in columns)]
    return Table(title, note, [headings, *(row for row in rows if any(row[1:]))])


def machines(runs: list[Results]) -> Table:
    descriptions = [run.description() for run in runs]
    rows = [[key, *(each[key] for each in descriptions)] for key in descriptions[0]]
    note = (
        "A time is the 10th percentile of short repetitions in random order, and its spread is how "
        "far the median lies above that."
    )
    return Table("Machine", note, [["", *(run.name for run in runs)], *rows])


def against_peers(run: Results) -> Table:
    def names(scheme: Scheme) -> str:
        peers = (
            run.fastest_peer(scheme.name, step)
            for step in STEPS
            if run.time(scheme.name, step, "pqcpp")
        )
        return ", ".join(dict.fromkeys(filter(None, peers)))

    note = (
        f"{ORDER} A ratio is of times, so below 1 is faster. pqcpp and its fastest peer start from "
        "bytes; pqcpp-object reuses an expanded key."
    )
    if any(scheme.family == "Rainbow" for scheme in run.schemes):
        note += " Rainbow's reference is 19 to 190 times slower than its submitters' plain C."
    columns = [
        times(run, "pqcpp"),
        ratios(run, "pqcpp", FASTEST),
        ratios(run, "pqcpp-object", FASTEST),
        ("Fastest peer", names),
    ]
    return table("Against the fastest peer", note, run.schemes, columns)


def builds(run: Results) -> Table:
    note = (
        "Without vector code of their own; with default flags against -march=native; and the "
        "throughput of two threads that share a key object, over that of one."
    )
    columns = [
        ratios(run, "pqcpp-portable", "reference"),
        ratios(run, "pqcpp", "pqcpp-native"),
        ("Two threads", ratios(run, "pqcpp-object", TWO_THREADS)[1]),
    ]
    return table("Portable code, compiler flags and threads", note, run.schemes, columns)


def migration(run: Results) -> Table:
    note = (
        "All reuse their key objects. X25519 counts as a KEM whose ciphertext is an ephemeral key. "
        "RSA's key generation takes too uneven a time to be sampled."
    )

    def reused(scheme: str, step: int) -> float | None:
        return run.time(scheme, step, "pqcpp-object" if step else "pqcpp")

    def is_shown(scheme: Scheme) -> bool:
        return scheme.level == 0 or scheme.family in {"ML-KEM", "ML-DSA", "SLH-DSA", "Hybrid"}

    schemes = list(filter(is_shown, run.schemes))
    if not {"cryptopp", "openssl"} & set(run.implementations()):
        schemes = []
    columns: list[Column] = [
        ("Public key", lambda scheme: str(scheme.public_key_bytes)),
        ("Ciphertext or signature", lambda scheme: str(scheme.output_bytes)),
        ("pqcpp, µs", by_step(reused, amount)),
        times(run, "cryptopp"),
        times(run, "openssl"),
    ]
    return table("What migrating costs", note, schemes, columns)


def hekkala(run: Results) -> Table:
    def change(name: str, base: str) -> Column:
        cell = by_step(
            lambda scheme, step: run.ratio(scheme, step, name, base),
            lambda value: f"{value - 1:+.0%}",
        )
        return f"{name}, change", cell

    note = (
        "The comparison of Table 4 in Hekkala et al. (ICISSP 2022), for pqcpp: each build's change "
        "in time from the C reference built with the same flags. Their default build took 10% to "
        "23% longer for Kyber, 88% to 101% longer for Saber, and from 7% less to 8% longer for "
        "Dilithium."
    )
    columns = [
        times(run, "reference"),
        change("pqcpp", "reference"),
        change("pqcpp-portable", "reference"),
        times(run, "reference-native"),
        change("pqcpp-native", "reference-native"),
        change("pqcpp-portable-native", "reference-native"),
    ]
    schemes = [scheme for scheme in run.schemes if scheme.name in HEKKALA_SETS]
    return table("The C reference, with and without -march=native", note, schemes, columns)


def memory(run: Results) -> Table:
    def peak(kind: str) -> Column:
        cell = by_step(
            lambda scheme, step: run.memory.get((scheme, step, kind)),
            lambda size: f"{size / 1024:.0f}",
        )
        return f"Peak {kind}, KiB", cell

    note = "Of the byte calls, without the caller's buffers. The stack includes all that is wiped."
    return table("Memory", note, run.schemes, [peak("stack"), peak("heap")])


def every_time(run: Results) -> Iterator[Table]:
    for name in run.implementations():

        def spread(scheme: str, step: int, name: str = name) -> float | None:
            return run.spread(scheme, step, name)

        columns = [times(run, name), ("Spread", by_step(spread, "{:.0%}".format))]
        yield table(name, "", run.schemes, columns)


def side_by_side(runs: list[Results]) -> Table:
    columns = []
    for run in runs:
        columns.append((f"{run.name}, µs", times(run, "pqcpp")[1]))
        columns.append((f"{run.name} ÷ its fastest peer", ratios(run, "pqcpp", FASTEST)[1]))
    for other in runs[1:]:

        def slowdown(scheme: str, step: int, other: Results = other) -> float | None:
            above, below = (run.time(scheme, step, "pqcpp") for run in (other, runs[0]))
            return above / below if above and below else None

        columns.append((f"{other.name} ÷ {runs[0].name}", by_step(slowdown, quotient)))
    schemes = {scheme.name: scheme for run in runs for scheme in run.schemes}
    return table("Side by side", f"pqcpp from bytes. {ORDER}", sorted(schemes.values()), columns)
