"""Measures the tests' strength: the lines of src/ that they run, and whether they notice the
removal of each validation check.

    measure.py FOLDER [GROUP SOURCE_FOLDER...]

One build in FOLDER serves both. All tests run once, noting which checks refuse something in each.
Then each check is removed in turn, and those tests run again until one fails.

With a group, such as `x509 src/protocols/x509`, only those folders are judged, by that group's
tests, and without coverage. They alone are compiled again, and linked ahead of the library in
build/release.
"""

import array
import itertools
import json
import os
import re
import shlex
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
RELEASE = Path("build/release").resolve()
JOBS = int(os.environ.get("JOBS") or os.cpu_count() or 1)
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


def copy_with_switches(tree: Path, sources: tuple[str, ...]) -> dict[int, str]:
    """Returns each check's file and text. Each file has its own run of numbers, so that a change to
    one rebuilds no other."""
    names: dict[int, str] = {}
    firsts = itertools.count(step=100)
    listing = output_of("git", "ls-files", "--cached", "--others", "--exclude-standard")
    for path in filter(Path.exists, map(Path, sorted(listing.splitlines()))):
        contents = path.read_bytes()
        if path.parts[0] == "src":
            source = contents.decode()
            is_judged = path.as_posix().startswith(sources)
            found = dict(enumerate(checks.find(source) if is_judged else [], start=next(firsts)))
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


def report_checks(names: list[str], noticed: list[bool], sources: tuple[str, ...]) -> bool:
    lines = (HERE / "unobservable.txt").read_text().splitlines()
    excused = {line for line in lines if line.startswith(sources)}
    missed = [name for name, seen in zip(names, noticed, strict=True) if not seen]
    for name in missed:
        if name not in excused:
            print(f"No test misses {name}")
    for name in sorted(excused - set(missed)):
        print(f"unobservable.txt need not list {name}")
    print(f"Of {len(names)} checks, a test fails without each of {noticed.count(True)}")
    return set(missed) == excused


def build_everything(folder: Path) -> list[Test]:
    build = folder / "build"
    output_of("cmake", "-S", folder / "tree", "-B", build, "--preset", "strength")
    subprocess.run(["cmake", "--build", build, "--parallel", str(JOBS)], check=True)
    return list_tests(build)


def compile_folder(tree: Path, source: str) -> Path:
    """As one unit, with the compiler and the definitions of the ordinary build."""
    entries = json.loads((RELEASE / "compile_commands.json").read_text())
    words = shlex.split(next(e["command"] for e in entries if e["file"].endswith("/der.cpp")))
    settings = [word for word in words if word.startswith(("-D", "-I", "-std"))]
    unit = tree.parent / (Path(source).name + ".cpp")
    unit.write_text("".join(f'#include "{each}"\n' for each in (tree / source).glob("*.cpp")))
    result = unit.with_suffix(".o")
    first = [f"-I{tree / 'src'}", f"-I{tree}"]
    output_of(words[0], *first, *settings, "-w", "-fPIC", "-c", unit, "-o", result)
    return result


def build_group(folder: Path, group: str, sources: tuple[str, ...]) -> list[Test]:
    target = f"{group}_test"
    if not (RELEASE / "build.ninja").exists():
        output_of("cmake", "--preset", "release")
    subprocess.run(["ninja", "-C", RELEASE, f"-j{JOBS}", target], check=True)
    link = output_of("ninja", "-C", RELEASE, "-t", "commands", target).splitlines()[-1]
    objects = [str(compile_folder(folder / "tree", source)) for source in sources]
    program = str(folder / target)
    link = re.sub(r" -o \S+", lambda _: " " + shlex.join([*objects, "-o", program]), link)
    subprocess.run(link, shell=True, cwd=RELEASE, check=True)
    tests = list_tests(RELEASE / "test" / group)
    own = (test for test in tests if Path(test.command[0]).name == target)
    return [test._replace(command=[program, *test.command[1:]]) for test in own]


def main(folder: Path, group: str | None, sources: tuple[str, ...]) -> int:
    os.environ.update(PQCPP_SAMPLE_TESTS="1", LLVM_PROFILE_FILE=os.devnull)
    names = copy_with_switches(folder / "tree", sources)
    tests = build_group(folder, group, sources) if group else build_everything(folder)
    shutil.rmtree(folder / "profiles", ignore_errors=True)

    with ThreadPoolExecutor(JOBS) as pool:
        print("Running every test", flush=True)
        traces = list(pool.map(lambda test: trace(test, folder / "profiles"), tests))
        failed = [each.test.name for each in traces if each.failed]
        if failed:
            print("These fail with every check in place:", *failed, sep="\n  ")
        is_covered = group is not None or report_coverage(folder, traces)
        print(f"Removing each of {len(names)} checks", flush=True)
        passing = [each for each in traces if not each.failed]
        noticed = list(pool.map(lambda n: removal_is_noticed(n, passing), names))
    are_noticed = report_checks(list(names.values()), noticed, sources)
    return 0 if are_noticed and is_covered and not failed else 1


if __name__ == "__main__":
    chosen = sys.argv[2] if len(sys.argv) > 2 else None
    own_folder = Path(sys.argv[1] + (f"-{chosen}" if chosen else "")).resolve()
    if chosen and len(sys.argv) < 4:
        sys.exit(__doc__)
    sys.exit(main(own_folder, chosen, tuple(sys.argv[3:]) or ("src/",)))
