"""Turns the benchmark's JSON into one self-contained HTML page, and Markdown tables."""

import argparse
import io
import sys
from html import escape
from pathlib import Path

import tables
from layout import Table
from rankings import LEVELS, rankings
from results import Results, UnreadableError

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c1c1c; max-width: 70rem; margin: 2rem auto;
       padding: 0 1rem }
svg { display: block; max-width: 100%; height: auto; margin: 1.5rem 0 }
svg text { font-family: "DejaVu Sans", system-ui, sans-serif !important }
div { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 3px 12px; text-align: left; border-bottom: 1px solid #ddd }
td { white-space: nowrap }
th { vertical-align: bottom; border-color: #555 }
tr:hover td { background: #f2f5f8 }
summary { cursor: pointer; font-weight: 600; margin: 1.5rem 0 }
"""


def html(table: Table) -> str:
    rows = "\n".join(
        f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>"
        for index, row in enumerate(table.rows)
        for tag in ["td" if index else "th"]
    )
    return f"<h2>{escape(table.title)}</h2><p>{escape(table.note)}<div><table>{rows}</table></div>"


def draw(runs: list[Results]) -> tuple[str | None, list[list[str | None]]]:
    """The chart of ratios, and each run's own charts."""
    try:
        import charts
    except ModuleNotFoundError as error:
        print(f"The report has no charts, since {error.name} is not installed.", file=sys.stderr)
        return None, [[] for _ in runs]
    own = [
        [charts.size_chart(run, True), charts.size_chart(run, False), charts.memory_chart(run)]
        for run in runs
    ]
    return charts.ratio_chart(runs), own


def filled(candidates: list[Table]) -> list[Table]:
    return [table for table in candidates if len(table.rows) > 1]


def headlines(run: Results) -> list[Table]:
    makers = (tables.against_peers, tables.against_objects, tables.usage, tables.hybrids)
    return filled([make(run) for make in makers])


def write(runs: list[Results], folder: Path, level: int | None) -> None:
    ratios, own_charts = draw(runs)
    opening = filled([tables.machines(runs), *([tables.side_by_side(runs)] * (len(runs) > 1))])
    page = ["<h1>pqcpp benchmark</h1>", ratios, *map(html, opening)]
    text = ["# pqcpp benchmark", *(table.markdown() for table in opening)]
    for run, own in zip(runs, own_charts, strict=True):
        makers = (
            tables.curves,
            tables.builds,
            tables.migration,
            tables.hekkala,
            tables.memory_of_families,
            tables.memory,
            tables.peers,
        )
        summary = headlines(run) + filled([make(run) for make in makers])
        summary += filled(list(rankings(run, level)))
        if len(runs) > 1:
            page.append(f"<h1>{escape(run.name)}</h1>")
            text.append(f"# {run.name}")
        page += [
            *map(html, summary),
            *own,
            "<details><summary>Every time, with its spread</summary>",
        ]
        page += [*map(html, tables.every_time(run)), "</details>"]
        text += [table.markdown() for table in summary]

    head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>pqcpp benchmark</title>'
    head += f'<meta name="viewport" content="width=device-width"><style>{STYLE}</style>'
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "report.html").write_text("\n".join(filter(None, [head, *page])), encoding="utf-8")
    (folder / "report.md").write_text("\n\n".join(text) + "\n", encoding="utf-8")
    kems, signatures, *_ = own_charts[0] or (None, None)
    for name, chart in {"ratios": ratios, "kems": kems, "signatures": signatures}.items():
        if chart:
            (folder / f"{name}.svg").write_text(chart, encoding="utf-8")
        else:
            (folder / f"{name}.svg").unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev report", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="JSON", help="one for each machine")
    parser.add_argument("--output", required=True, type=Path, metavar="FOLDER")
    parser.add_argument(
        "--level", type=int, choices=LEVELS, help="rank this level alone, and show it"
    )
    arguments = parser.parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # The locale may have no µ.
    try:
        runs = [Results(path) for path in arguments.files]
        if len({run.name for run in runs}) < len(runs):
            for run, path in zip(runs, arguments.files, strict=True):
                run.name = str(path)
        write(runs, arguments.output, arguments.level)
    except (UnreadableError, OSError) as error:
        print(f"report: {error}", file=sys.stderr)
        return 2
    shown = filled([tables.side_by_side(runs)]) if len(runs) > 1 else headlines(runs[0])
    if arguments.level:
        shown = filled([table for run in runs for table in rankings(run, arguments.level)])
    for table in shown or tables.every_time(runs[0]):
        print(table.markdown(), end="\n\n")
    print(f"The whole report is {arguments.output / 'report.html'}, with report.md beside it.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
