"""The cores on Arm, under QEMU. With no SET, it takes every step for every set."""

import argparse
import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import boot
import figures
import object_checks
import traces
from builds import AARCH64, CORTEX_M4, JOBS, LOW_MEMORY, TRACED, Build, Failure, plugin
from sets import Set, all_sets, has_low_memory_mode, spelling

STEPS = ("answers", "low-memory", "boot", "m4-traces", "low-memory-traces", "neon-traces")
# Between them, these sets run all the code of the standard schemes.
QUICK = {
    "answers": ["ML-*", "SLH-DSA-*-128f", "SLH-DSA-SHA2-192f", "HSS*", "XMSS*"],
    "low-memory": ["ML-DSA-*"],
    "boot": [],
    "m4-traces": ["ML-*", "SLH-DSA-SHA2-128f"],
    "neon-traces": ["ML-*"],
}
# Their traces have billions of steps, and the sets that end in f run the same code.
TOO_LONG_TO_TRACE = ["SLH-DSA-*s", "SPHINCS+-*s-*", "AIMer-*s"]


def matches(each: Set, patterns: list[str]) -> bool:
    """A pattern is a family, a set's name in any spelling, or one with the shell's wildcards."""
    return any(
        spelling(pattern) in (each.family, spelling(each.name))
        or fnmatchcase(each.name.lower(), pattern.lower())
        for pattern in patterns
    )


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.failed: list[str] = []
        self.results: dict[str, object] = {"unit": "instructions under emulation, not cycles"}

    def sets_of(self, step: str) -> list[Set]:
        if self.options.sets:
            return [each for each in all_sets() if matches(each, self.options.sets)]
        if self.options.quick:
            return [each for each in all_sets() if matches(each, QUICK.get(step, ["ML-*"]))]
        return [
            each
            for each in all_sets()
            if (not step.startswith("low-memory") or has_low_memory_mode(each))
            and not (step.endswith("traces") and matches(each, TOO_LONG_TO_TRACE))
        ]

    def attempt(self, name: str, action: Callable[[], str]) -> str:
        try:
            return action()
        except Failure as failure:
            self.failed.append(name)
            return f"FAILED  {name}: {failure}"

    def check(self, name: str, action: Callable[[], str]) -> str:
        return self.attempt(name, lambda: f"ok      {name}: {action()}")

    def measure(self, step: str, name: str, options: list[str]) -> str:
        sets = self.sets_of(step)
        build, counter = Build(name, sets, options), plugin("counter")
        method = figures.Method(self.options.first, self.options.stored, self.options.profile)
        measured: dict[str, figures.Measured] = {}

        def lines(each: Set) -> str:
            result = measured[each.name] = figures.measure(build, counter, each, method)
            too_large = f"{each.name:35}does not fit: it needs {result.ram_needed:,} bytes"
            return "\n".join([row.line() for row in result.figures] + result.profile) or too_large

        print("Instructions under emulation, not cycles. RAM and code are in bytes. Code is that")
        print("of the verifier alone for `verify`, and otherwise of the whole scheme.\n")
        print(figures.HEADING)
        with ThreadPoolExecutor(JOBS) as pool:
            for text in pool.map(lambda each: self.attempt(each.name, partial(lines, each)), sets):
                print(text)
        done = {each.name: measured[each.name] for each in sets if each.name in measured}
        too_large = {name: each.ram_needed for name, each in done.items() if not each.figures}
        rows = [row._asdict() for each in done.values() for row in each.figures]
        self.results[name] = {"figures": rows, "ram_of_sets_that_do_not_fit": too_large}
        print(f"\nSets that do not fit in {figures.RAM}B: {', '.join(too_large) or 'none'}")
        return self.check("the library", partial(object_checks.check_library, build))

    def trace(self, step: str, options: list[str], machine: traces.Machine) -> str:
        sets = [each for each in self.sets_of(step) if each.scheme()]
        if not sets:
            return "These sets only verify, and so have no secret."
        build, comparer = Build(step, sets, options + TRACED), plugin("comparer")

        def line(each: Set) -> str:
            action = partial(traces.check, build, comparer, machine, each)
            return self.check(f"{each.name} ({machine.name})", action)

        with ThreadPoolExecutor(JOBS) as pool:
            for text in pool.map(line, sets):
                print(text)
        planted = partial(traces.check_planted, build, comparer, machine, sets[0])
        return self.check(f"the comparison ({machine.name})", planted)

    def take(self, step: str) -> str:
        match step:
            case "answers":
                return self.measure(step, "usual", [*CORTEX_M4, "-UBOOT_PUBLIC_KEY"])
            case "low-memory":
                return self.measure(step, "low-memory", CORTEX_M4 + LOW_MEMORY)
            case "boot":
                sets = [each for each in all_sets() if each.name == "ML-DSA-65"]
                sets += self.sets_of("answers") if "answers" in self.options.step else []
                return self.check("examples/boot", partial(boot.check, sets))
            case "m4-traces":
                return self.trace(step, CORTEX_M4, traces.CORTEX_M4)
            case "low-memory-traces":
                return self.trace(step, CORTEX_M4 + LOW_MEMORY, traces.CORTEX_M4)
        print(self.trace(step, AARCH64, traces.CORTEX_A72))
        return self.trace(step, AARCH64, traces.WITH_SHA3)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev m4", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("sets", nargs="*", metavar="SET", help="a set, a pattern such as 'ML-*', or a family")
    add("--quick", action="store_true", help="the standard schemes, as in CI")
    add("--step", action="append", choices=STEPS, help="with a SET, the default is the first")
    add("--json", type=Path, metavar="FILE", help="also write the figures there")
    add("--profile", action="store_true", help="list the costliest and the largest functions")
    add("--first", action="store_true", help="run only the first record")
    add("--stored", action="store_true", help="only verify the signature in test/fixtures")
    options = parser.parse_args()
    for pattern in options.sets:
        if not any(matches(each, [pattern]) for each in all_sets()):
            parser.error(f"no set or family of the C interface matches {pattern!r}")
    if options.json and (options.json.is_dir() or not options.json.parent.is_dir()):
        parser.error(f"--json needs a file in a folder that exists, not {str(options.json)!r}")
    options.first |= options.quick
    options.step = options.step or (
        STEPS[:1] if options.sets else QUICK if options.quick else STEPS
    )
    return options


def main() -> int:
    run = Run(parse_options())
    for step in run.options.step:
        print(f"\n== {step}")
        print(run.attempt(step, partial(run.take, step)))
    if run.options.json:
        run.options.json.write_text(json.dumps(run.results, indent=1) + "\n")
    if run.failed:
        print(f"\nFailed: {', '.join(run.failed)}", file=sys.stderr)
    return 1 if run.failed else 0


if __name__ == "__main__":
    sys.exit(main())
