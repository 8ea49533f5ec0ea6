"""The report's charts, as SVG text."""

import io
from typing import Any, NamedTuple

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from results import FASTEST, STEPS, Results, Scheme

STEP_NAMES = ("key generation", "encapsulation or signing", "decapsulation or verification")
STEP_COLOURS = ("#0072b2", "#e69f00", "#009e73")
STEP_MARKERS = "osD"
WIDTH = 10  # Inches.


class Dot(NamedTuple):
    row: str
    step: int
    value: float


def svg(figure: Figure) -> str:
    text = io.StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "pqcpp"}):
        figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()[text.getvalue().index("<svg") :]


def plain_log_scale(axis: Any, subdivisions: tuple[int, ...] = (1,)) -> None:
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    axis.set_major_locator(LogLocator(subs=subdivisions, numticks=30))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def dot_chart(title: str, rows: list[str], panels: list[tuple[str, list[Dot]]]) -> Figure:
    """Each panel has a label and its dots."""
    figure = Figure(figsize=(WIDTH, 1.7 + 0.27 * len(rows)), layout="constrained")
    figure.suptitle(title)
    grid = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)
    for axes, (label, dots) in zip(grid[0], panels, strict=True):
        for step in STEPS:
            alike = [dot for dot in dots if dot.step == step]
            axes.plot(
                [dot.value for dot in alike],
                [rows.index(dot.row) + 0.2 * (step - 1) for dot in alike],
                STEP_MARKERS[step],
                color=STEP_COLOURS[step],
                markersize=4,
                clip_on=False,
                in_layout=False,
                label=STEP_NAMES[step],
            )
        axes.set(xlabel=label, ylim=(len(rows) - 0.5, -0.5))
        axes.set_yticks(range(len(rows)), rows)
        axes.grid(color="#e4e4e4")
    handles = grid[0][0].get_lines()
    figure.legend(handles=handles, loc="outside lower center", ncols=3, frameon=False)
    return figure


def group_of(scheme: Scheme) -> str:
    """A family, or the part of it that has one hash function."""
    variants = (word for word in ("SHA2", "SHAKE") if word in scheme.name.split("-"))
    return "-".join([scheme.family, *variants])


def ratio_chart(runs: list[Results]) -> str | None:
    panels = []
    for run in runs:
        dots = [
            Dot(group_of(scheme), step, ratio)
            for scheme in run.schemes
            for step in STEPS
            if (ratio := run.ratio(scheme.name, step, "pqcpp", FASTEST))
        ]
        owner = f"{run.name}: " if len(runs) > 1 else ""
        panels.append((f"{owner}time ÷ the fastest peer's; left of 1 is faster", dots))
    rows = list(dict.fromkeys(dot.row for _, dots in panels for dot in dots))
    if not rows:
        return None
    figure = dot_chart("pqcpp against its fastest peer: a dot for each parameter set", rows, panels)
    largest = max(dot.value for _, dots in panels for dot in dots)
    for axes in figure.axes:
        axes.axvline(1, color="black", linewidth=1)
        axes.set_xlim(0, max(1.25, 1.05 * largest))
    return svg(figure)


def memory_chart(run: Results) -> str | None:
    panels = [
        (
            f"peak {wanted}, KiB" + ("; no dot where there is none" if wanted == "heap" else ""),
            [
                Dot(scheme, step, size / 1024)
                for (scheme, step, kind), size in run.memory.items()
                if kind == wanted and size > 0
            ],
        )
        for wanted in ("stack", "heap")
    ]
    shown = {dot.row for _, dots in panels for dot in dots}
    rows = [each.name for each in run.schemes if each.name in shown]
    if not rows:
        return None
    figure = dot_chart("Memory for one operation", rows, panels)
    for axes in figure.axes:
        plain_log_scale(axes.xaxis)
    return svg(figure)


def exchange_time(run: Results, scheme: Scheme) -> float | None:
    """Of both sides' operations: pqcpp's, or a classical scheme's fastest."""
    totals = []
    for name in run.peers(scheme.name, 1) if scheme.is_classical else ["pqcpp"]:
        send, receive = (run.time(scheme.name, step, name) for step in (1, 2))
        if send and receive:
            totals.append(send + receive)
    return min(totals, default=None)


def size_chart(run: Results, of_kems: bool) -> str | None:
    points = [
        (scheme, time)
        for scheme in run.schemes
        if (scheme.name in run.kems) == of_kems and (time := exchange_time(run, scheme))
    ]
    if not points:
        return None
    figure = Figure(figsize=(WIDTH, 4.6), layout="constrained")
    panels = figure.subplots(1, 3, sharex=True, sharey=True)
    legend: dict[str, Line2D] = {}
    for axes, levels in zip(panels, ((1, 2), (3, 4), (5,)), strict=True):
        for scheme, time in points:
            name = f"{scheme.name} (classical)" if scheme.is_classical else group_of(scheme)
            index = list(legend).index(name) if name in legend else len(legend)
            if scheme.is_classical or scheme.level in levels:
                (legend[name],) = axes.plot(
                    scheme.public_key_bytes + scheme.output_bytes,
                    time,
                    "osD^v<>PX*p"[index % 11],
                    color="black" if scheme.is_classical else f"C{index % 10}",
                    fillstyle="none",
                    markeredgewidth=1.5,
                )
        axes.set_title(f"NIST level {' or '.join(map(str, levels))}", fontsize=10)
        axes.grid(color="#e4e4e4")
        plain_log_scale(axes.xaxis)
        plain_log_scale(axes.yaxis, (1, 3))
        axes.tick_params(axis="x", labelsize=8)
    output, work = ("ciphertext", "encapsulation + decapsulation")
    if not of_kems:
        output, work = ("signature", "signing + verification")
    figure.suptitle(f"{'KEMs' if of_kems else 'Signatures'}: time against size")
    panels[1].set_xlabel(f"public key + {output}, bytes")
    panels[0].set_ylabel(f"{work}, µs")
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=5, frameon=False)
    return svg(figure)
