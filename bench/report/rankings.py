"""All the schemes of one level, in order of time and of size."""

from collections.abc import Callable, Iterator

from layout import Table, amount
from results import Results, Scheme

LEVELS = (1, 3, 5)  # Each takes in the even level above it.
Measure = Callable[[Scheme], float | None]


def ranked(schemes: list[Scheme], measure: Measure, style: Callable[[float], str]) -> list[str]:
    values = sorted((value, each.name) for each in schemes if (value := measure(each)) is not None)
    cells = [f"{name} ({style(value)})" for value, name in values]
    return cells + [""] * (len(schemes) - len(cells))


def ranking(run: Results, level: int, of_kems: bool) -> Table:
    def time_of(step: int) -> Measure:
        return lambda scheme: run.time(scheme.name, step, "pqcpp")

    schemes = [
        scheme
        for scheme in run.schemes
        if scheme.level in {level, level + 1} and (scheme.name in run.kems) == of_kems
    ]
    kind, send, receive, output = (
        ("KEMs", "Encapsulation", "Decapsulation", "Ciphertext")
        if of_kems
        else ("Signatures", "Signing", "Verification", "Signature")
    )
    columns = {
        "Rank": [str(place + 1) for place in range(len(schemes))],
        "Key generation, µs": ranked(schemes, time_of(0), amount),
        f"{send}, µs": ranked(schemes, time_of(1), amount),
        f"{receive}, µs": ranked(schemes, time_of(2), amount),
        "Public key, bytes": ranked(schemes, lambda scheme: scheme.public_key_bytes, str),
        f"{output}, bytes": ranked(schemes, lambda scheme: scheme.output_bytes, str),
    }
    levels = f"{level} or {level + 1}" if level < max(LEVELS) else str(level)
    note = "Each column has its own order. The level is the claimed one, whatever a set's status."
    rows = [list(columns), *map(list, zip(*columns.values(), strict=True))]
    return Table(f"{kind} of level {levels}, ranked", note, rows)


def rankings(run: Results, level: int | None) -> Iterator[Table]:
    """Of every level, unless one is chosen."""
    for each in [level] if level else LEVELS:
        yield ranking(run, each, of_kems=True)
        yield ranking(run, each, of_kems=False)
