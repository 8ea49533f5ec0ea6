"""Tables with a row for each scheme, and the columns that they are made of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from results import STEPS, Results, Scheme

Figure = Callable[[str, int], float | None]  # Of a scheme and a step.
Column = tuple[str, Callable[[Scheme], str]]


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


def kibibytes(size: float) -> str:
    return f"{size / 1024:.0f}"


def cell_of(values: Sequence[float | None], style: Callable[[float], str]) -> str:
    if values.count(None) == len(values):
        return ""
    return " / ".join("-" if value is None else style(value) for value in values)


def by_step(
    figure: Figure, style: Callable[[float], str], steps: Sequence[int] = STEPS
) -> Callable[[Scheme], str]:
    return lambda scheme: cell_of([figure(scheme.name, step) for step in steps], style)


def times(run: Results, name: str, steps: Sequence[int] = STEPS) -> Column:
    return f"{name}, µs", by_step(lambda scheme, step: run.time(scheme, step, name), amount, steps)


def ratios(run: Results, above: str, below: str) -> Column:
    cell = by_step(lambda scheme, step: run.ratio(scheme, step, above, below), quotient)
    return f"{above} ÷ {below}", cell


def table(title: str, note: str, schemes: list[Scheme], columns: list[Column]) -> Table:
    """Without empty rows and columns."""
    columns = [(heading, cell) for heading, cell in columns if any(map(cell, schemes))]
    rows = [[scheme.name, *(cell(scheme) for _, cell in columns)] for scheme in schemes]
    headings = ["Scheme", *(heading for heading, _ in columns)]
    return Table(title, note, [headings, *(row for row in rows if any(row[1:]))])
