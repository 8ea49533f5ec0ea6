"""Measures the tests' strength: the lines of src/ that they run, and whether they notice the
removal of each validation check.

    measure.py FOLDER

One build in FOLDER serves both. All tests run once, noting which checks refuse something in each.
Then each check is removed in turn, and those tests run again until one fails.
"""

import array
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import checks

HERE = Path(__file__).resolve().parent
LEAST_COVERAGE = 95.0
SECONDS_FOR_A_CHECK = 20
SECONDS_FOR_A_TEST = 600
# These do not run the library, need another program, or judge frames that the hooks enlarge.
LEFT_OUT = ("bench.", "checks.", "example.", "interop.", "memory.StackErasure.")


class Test(NamedTuple):
    name: str
    command: list[str]
    folder: str
    environment: dict[str, str]

    def fails(self, seconds: float, **environment: str) -> bool:
        try:
            return subprocess.run(
                self.command,
                cwd=self.folder,
                env={**os.environ, **self.environment, **environment},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=seconds,
                check=False,
            ).returncode not in {0, 77}
        except subprocess.TimeoutExpired:
            return True


class Trace(NamedTuple):
    test: Test
    failed: bool
    seconds: float
    refusing: set[int]

    def fails_without(self, check: int) -> bool:
        """Without a limit on attempts, a test never ends."""
        return self.test.fails(10 + 10 * self.seconds, PQCPP_REMOVED_CHECK=str(check))


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_with_switches(tree: Path) -> dict[int, str]:
    """Returns each check's file and text. Each file has its own run of numbers, so that a change to
    one rebuilds no other."""
    names: dict[int, str] = {}
    firsts = itertools.count(step=100)
    listing = output_of("git", "ls-files", "--cached", "--others", "--exclude-standard")
    for path in filter(Path.exists, map(Path, sorted(listing.splitlines()))):
        contents = path.read_bytes()
        if path.parts[0] == "src":
            source = contents.decode()
            found = dict(enumerate(checks.find(source), start=next(firsts)))
            for number, check in found.items():
                names[number] = f"{path}: {' '.join(source[check.start : check.end].split())}"
            contents = checks.with_switches(source, found).encode()
        copy = tree / path
        if not copy.exists() or copy.read_bytes() != contents:
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(contents)
    return names


def list_tests(build: Path) -> list[Test]:
    tests = []
    listing = output_of("ctest", "--test-dir", build, "--show-only=json-v1")
    for test in json.loads(listing)["tests"]:
        settings = {each["name"]: each["value"] for each in test["properties"]}
        if not test["name"].startswith(LEFT_OUT):
            environment = dict(pair.split("=", 1) for pair in settings.get("ENVIRONMENT", []))
            tests.append(
                Test(test["name"], test["command"], settings["WORKING_DIRECTORY"], environment)
            )
    return tests


def trace(test: Test, profiles: Path) -> Trace:
    with tempfile.NamedTemporaryFile() as log:
        start = time.monotonic()
        failed = test.fails(
            SECONDS_FOR_A_TEST,
            PQCPP_CHECK_LOG=log.name,
            LLVM_PROFILE_FILE=f"{profiles}/%2m.profraw",
        )
        return Trace(test, failed, time.monotonic() - start, set(array.array("H", log.read())))


def report_coverage(folder: Path, traces: list[Trace]) -> bool:
    merged = folder / "coverage.profdata"
    output_of("llvm-profdata-19", "merge", *(folder / "profiles").iterdir(), "-o", merged)
    commands = {Path(word) for each in traces for word in each.test.command}
    programs = [
        f"--object={path}" for path in sorted(commands) if path.is_relative_to(folder / "build")
    ]
    arguments = [f"--instr-profile={merged}", *programs, "--sources", str(folder / "tree/src")]
    (folder / "lines.txt").write_text(output_of("llvm-cov-19", "show", *arguments))
    summary = json.loads(output_of("llvm-cov-19", "export", "--summary-only", *arguments))
    lines = summary["data"][0]["totals"]["lines"]
    print(f"The tests run {lines['covered']} of {lines['count']} lines: {lines['percent']:.1f}%")
    print(f"{folder / 'lines.txt'} has each line's count")
    return bool(lines["percent"] >= LEAST_COVERAGE)


def removal_is_noticed(number: int, traces: list[Trace]) -> bool:
    """Tries the quickest case of each test in which the check refused something, then the rest."""
    relevant = sorted((each for each in traces if number in each.refusing), key=lambda t: t.seconds)
    quickest = {each.test.name.partition("/")[0]: each for each in reversed(relevant)}
    first = sorted(quickest.values(), key=lambda each: each.seconds)
    if any(each.fails_without(number) for each in first):
        return True
    deadline = time.monotonic() + SECONDS_FOR_A_CHECK
    rest = (each for each in relevant if each not in first and time.monotonic() < deadline)
    return any(each.fails_without(number) for each in rest)


def report_checks(names: list[str], noticed: list[bool]) -> bool:
    lines = (HERE / "unobservable.txt").read_text().splitlines()
    excused = {line for line in lines if line.startswith("src/")}
    missed = [name for name, seen in zip(names, noticed, strict=True) if not seen]
    for name in missed:
        if name not in excused:
            print(f"No test misses {name}")
    for name in sorted(excused - set(missed)):
        print(f"unobservable.txt need not list {name}")
    print(f"Of {len(names)} checks, a test fails without each of {noticed.count(True)}")
    return set(missed) == excused


def main(folder: Path) -> int:
    os.environ.update(PQCPP_SAMPLE_TESTS="1", LLVM_PROFILE_FILE=os.devnull)
    names = copy_with_switches(folder / "tree")
    build = folder / "build"
    output_of("cmake", "-S", folder / "tree", "-B", build, "--preset", "strength")
    subprocess.run(["cmake", "--build", build, "--parallel", str(os.cpu_count())], check=True)
    shutil.rmtree(folder / "profiles", ignore_errors=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        print("Running every test", flush=True)
        traces = list(pool.map(lambda test: trace(test, folder / "profiles"), list_tests(build)))
        failed = [each.test.name for each in traces if each.failed]
        if failed:
            print("These fail with every check in place:", *failed, sep="\n  ")
        is_covered = report_coverage(folder, traces)
        print(f"Removing each of {len(names)} checks", flush=True)
        passing = [each for each in traces if not each.failed]
        noticed = list(pool.map(lambda n: removal_is_noticed(n, passing), names))
    return 0 if report_checks(list(names.values()), noticed) and is_covered and not failed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
