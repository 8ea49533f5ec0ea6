"""The report's tables."""

from collections.abc import Callable, Iterator

from layout import (
    Column,
    Table,
    amount,
    by_step,
    cell_of,
    kibibytes,
    quotient,
    ratios,
    table,
    times,
)
from results import EXCHANGE, FASTEST, FASTEST_OBJECT, STEPS, TWO_THREADS, Results, Scheme

ORDER = "A cell has key generation / encapsulation or signing / decapsulation or verification."
SHORT_MICROSECONDS = 250  # The noise of a longer operation hides a few microseconds.
HEKKALA_SETS = (
    *("Kyber512", "Kyber768", "Kyber1024", "LightSaber", "Saber", "FireSaber"),
    *("Dilithium2", "Dilithium3", "Dilithium5"),
)


def machines(runs: list[Results]) -> Table:
    descriptions = [run.description() for run in runs]
    rows = [[key, *(each[key] for each in descriptions)] for key in descriptions[0]]
    note = (
        "A time is the 10th percentile of short repetitions in random order, and its spread is how "
        "far the median lies above that."
    )
    return Table("Machine", note, [["", *(run.name for run in runs)], *rows])


def peers(run: Results) -> Table:
    names = {name.removesuffix("-object") for name in run.implementations()}
    rows = [
        [
            name,
            run.context.get(f"version/{name}", ""),
            run.context.get(f"vector_code/{name}", ""),
            run.context.get(f"flags/{name}", "not known"),
        ]
        for name in sorted(names)
        if not name.startswith("pqcpp")
    ]
    return Table("Peers", "", [["Peer", "Version", "Vector code", "Flags"], *rows])


def fastest_names(run: Results, ours: str, kind: str) -> Column:
    def cell(scheme: Scheme) -> str:
        steps = [step for step in STEPS if run.time(scheme.name, step, ours)]
        names = (run.fastest_peer(scheme.name, step, kind) for step in steps)
        return ", ".join(dict.fromkeys(filter(None, names)))

    return "Fastest peer", cell


def against_peers(run: Results) -> Table:
    note = f"{ORDER} A ratio is of times, so below 1 is faster. All start from bytes."
    if reasons := run.withdrawals():
        note += f" There is no ratio where only weak peers ran. {' '.join(reasons)}"
    columns = [
        times(run, "pqcpp"),
        ratios(run, "pqcpp", FASTEST),
        fastest_names(run, "pqcpp", FASTEST),
        strong_ratios(run, "reference-avx2"),
    ]
    return table("Against the fastest peer", note, run.schemes, columns)


def strong_ratios(run: Results, peer: str) -> Column:
    def ratio(scheme: str, step: int) -> float | None:
        is_weak = (scheme, step, peer) in run.weaknesses
        return None if is_weak else run.ratio(scheme, step, "pqcpp", peer)

    return f"pqcpp ÷ {peer}", by_step(ratio, quotient)


def against_objects(run: Results) -> Table:
    note = (
        "Generating a key object, and reusing one after its first use. There is a ratio where a "
        "strong peer has key objects. A peer from bytes then counts too, if it is faster."
    )
    columns = [
        times(run, "pqcpp-object"),
        ratios(run, "pqcpp-object", FASTEST_OBJECT),
        fastest_names(run, "pqcpp-object", FASTEST_OBJECT),
    ]
    return table("Key objects against the peers' objects", note, run.schemes, columns)


def usage(run: Results) -> Table:
    def over_bytes(name: str, *steps: int) -> Callable[[Scheme], str]:
        return by_step(lambda scheme, step: run.ratio(scheme, step, name, "pqcpp"), quotient, steps)

    def added(scheme: str, step: int) -> float | None:
        system, cheap = (run.time(scheme, step, name) for name in ("pqcpp-system-rng", "pqcpp"))
        return system - cheap if system and cheap and cheap < SHORT_MICROSECONDS else None

    note = (
        "Key objects ÷ the byte calls: generating one; a whole exchange as in the README; and "
        "loading a key to encapsulate or sign / decapsulate or verify once. Then what SystemRNG() "
        f"adds to key generation / encapsulation or signing, if under {SHORT_MICROSECONDS} µs."
    )
    columns = [
        ("New key object", over_bytes("pqcpp-object", 0)),
        ("Exchange", over_bytes("pqcpp-object", EXCHANGE)),
        ("Load and use once", over_bytes("pqcpp-load", 1, 2)),
        ("SystemRNG(), µs", by_step(added, "{:+.1f}".format, (0, 1))),
    ]
    return table("What programs pay beyond the byte calls", note, run.schemes, columns)


def hybrids(run: Results) -> Table:
    agreement = run.time("X25519", 2, "cryptopp")

    def in_agreements(name: str) -> Column:
        def ratio(scheme: str, step: int) -> float | None:
            time = run.time(scheme, step, name)
            return time / agreement if time and agreement else None

        return f"{name} ÷ Agree", by_step(ratio, quotient)

    def over_parts(scheme: str, step: int) -> float | None:
        ours = run.time(scheme, step, "pqcpp") if scheme == "X25519MLKEM768" else None
        first, second = (run.time(part, step, "wolfssl") for part in ("ML-KEM-768", "X25519"))
        return ours / (first + second) if ours and first and second else None

    note = "The byte calls, over one Agree of Crypto++'s x25519, and over the sum of their parts."
    schemes = [scheme for scheme in run.schemes if scheme.family == "Hybrid"]
    parts = ("pqcpp ÷ wolfssl's parts", by_step(over_parts, quotient))
    return table("Hybrids", note, schemes, [in_agreements("pqcpp"), in_agreements("aws-lc"), parts])


def curves(run: Results) -> Table:
    note = "The classical halves of the hybrids. ECDH counts as a KEM, as X25519 does."
    columns = [times(run, "pqcpp-curves"), ratios(run, "pqcpp-curves", "openssl-object")]
    return table("Prime curves", note, run.schemes, columns)


def builds(run: Results) -> Table:
    note = (
        "AVX-512 against AVX2; without vector code of their own; with default flags against "
        "-march=native; and the throughput of two threads that share a key object, over one's."
    )
    columns = [
        ratios(run, "pqcpp", "pqcpp-avx2"),
        ratios(run, "pqcpp-portable", "reference"),
        ratios(run, "pqcpp", "pqcpp-native"),
        ("Two threads", ratios(run, "pqcpp-object", TWO_THREADS)[1]),
    ]
    return table("Back ends, compiler flags and threads", note, run.schemes, columns)


def migration(run: Results) -> Table:
    note = (
        "With key objects, where a library has them. X25519 counts as a KEM whose ciphertext is an "
        "ephemeral key. RSA's key generation takes too uneven a time to be sampled."
    )

    def reused(library: str) -> Column:
        def time(scheme: str, step: int) -> float | None:
            return run.time(scheme, step, f"{library}-object") or run.time(scheme, step, library)

        return f"{library}, µs", by_step(time, amount)

    def is_shown(scheme: Scheme) -> bool:
        return scheme.is_classical or scheme.family in {"ML-KEM", "ML-DSA", "SLH-DSA", "Hybrid"}

    schemes = list(filter(is_shown, run.schemes))
    if not any(name.startswith(("cryptopp", "openssl")) for name in run.implementations()):
        schemes = []
    columns: list[Column] = [
        ("Public key", lambda scheme: str(scheme.public_key_bytes)),
        ("Ciphertext or signature", lambda scheme: str(scheme.output_bytes)),
        *map(reused, ("pqcpp", "cryptopp", "openssl")),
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


def memory_of_families(run: Results) -> Table:
    def peak(family: str, kind: str) -> str:
        names = [scheme.name for scheme in run.schemes if scheme.family == family]
        sizes = ([run.memory.get((name, step, kind)) for name in names] for step in STEPS)
        peaks = [max((size for size in each if size is not None), default=None) for each in sizes]
        return cell_of(peaks, kibibytes)

    families = dict.fromkeys(scheme.family for scheme in run.schemes)
    rows = [[family, peak(family, "stack"), peak(family, "heap")] for family in families]
    headings = ["Family", "Peak stack, KiB", "Peak heap, KiB"]
    note = "The most that any set of the family took in this run."
    return Table("Memory by family", note, [headings, *(row for row in rows if any(row[1:]))])


def memory(run: Results) -> Table:
    def peak(kind: str) -> Column:
        cell = by_step(lambda scheme, step: run.memory.get((scheme, step, kind)), kibibytes)
        return f"Peak {kind}, KiB", cell

    def key_object(half: str) -> Column:
        def cell(scheme: Scheme) -> str:
            is_senders = (half == "Public") == (scheme.name in run.kems)
            size = run.memory.get((scheme.name, 1 if is_senders else 2, "key"))
            return "" if size is None else f"{size:.0f}"

        return f"{half} key object, bytes", cell

    note = (
        "The peaks are of the byte calls, without the caller's buffers, and the stack includes all "
        "that is wiped. A key object was loaded from bytes and used once; its figure is its heap."
    )
    columns = [peak("stack"), peak("heap"), key_object("Public"), key_object("Private")]
    return table("Memory", note, run.schemes, columns)


def every_time(run: Results) -> Iterator[Table]:
    for name in run.implementations():

        def spread(scheme: str, step: int, name: str = name) -> float | None:
            return run.spread(scheme, step, name)

        columns = [
            times(run, name),
            ("Spread", by_step(spread, "{:.0%}".format)),
            ("Exchange, µs", times(run, name, [EXCHANGE])[1]),
        ]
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
