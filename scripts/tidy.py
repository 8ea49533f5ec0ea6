"""Runs clang-tidy over the given sources, on every core.

    tidy.py BUILD SOURCE...

The library is checked once for each back end, and everything else once. A source that this
configuration does not build borrows the flags of its nearest neighbour.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The vectors' tests are in the configuration only if their folder is given, and else lack these.
DEFINITIONS = () if os.environ.get("PQCPP_VECTORS") else ('PQCPP_ACVP=""', 'PQCPP_EXAMPLE_KEYS=""')


def write_database(build: Path, folder: Path) -> None:
    commands = json.loads((build / "compile_commands.json").read_text())
    chosen = {}
    for command in commands:
        if "pqcpp_native" not in command["command"]:
            is_library = Path(command["file"]).is_relative_to(Path("src").resolve())
            is_backend = "PQCPP_TARGET_" in command["command"]
            chosen[command["command" if is_library and is_backend else "file"]] = command
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(list(chosen.values())))


def passes(database: Path, source: str) -> bool:
    extra = [f"--extra-arg=-D{definition}" for definition in DEFINITIONS]
    command = ["clang-tidy-19", "--quiet", "-p", str(database), *extra, source]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(build: Path, sources: list[str]) -> int:
    database = build / "tidy"
    write_database(build, database)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda source: passes(database, source), sources))
    print(f"clang-tidy: findings in {results.count(False)} of {len(results)} sources")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
