"""Times `pqcpp encrypt` and `pqcpp decrypt` beside age, as whole processes on the same files."""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

Command = list[str | Path]


@dataclass
class Case:
    name: str
    ours: Command
    theirs: Command


def cases(pqcpp: Path, age: Path, folder: Path, mebibytes: int) -> list[Case]:
    """Writes the inputs. Output is discarded, unless the case names a file."""
    plain, identity, recipient = folder / "plain", folder / "identity", folder / "recipient"
    with plain.open("wb") as file:
        block = os.urandom(1 << 20)
        for _ in range(mebibytes):
            file.write(block)
    subprocess.run([pqcpp, "keygen", "age", "-o", identity], check=True)
    subprocess.run([pqcpp, "pubkey", identity, "-o", recipient], check=True)

    def pair(name: str, verb: str, *arguments: str | Path) -> Case:
        return Case(verb + name, [pqcpp, verb, *arguments], [age, f"--{verb}", *arguments])

    binary, armored, output = folder / "binary", folder / "armored", folder / "output"
    subprocess.run([age, "-R", recipient, "-o", binary, plain], check=True)
    subprocess.run([age, "-R", recipient, "--armor", "-o", armored, plain], check=True)
    os.sync()
    return [
        pair("", "encrypt", "-R", recipient, plain),
        pair("", "decrypt", "-i", identity, binary),
        pair(", armored", "encrypt", "-R", recipient, "--armor", plain),
        pair(", armored", "decrypt", "-i", identity, armored),
        pair(" -o FILE", "encrypt", "-R", recipient, "-o", output, plain),
        pair(" -o FILE", "decrypt", "-i", identity, "-o", output, binary),
    ]


def seconds(command: Command, folder: Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    elapsed = time.perf_counter() - start
    (folder / "output").unlink(missing_ok=True)
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pqcpp", type=Path)
    parser.add_argument("age", type=Path)
    parser.add_argument("--mebibytes", type=int, default=256, help="the plaintext's size")
    parser.add_argument("--repetitions", type=int, default=5, help="the fastest counts")
    parser.add_argument("--folder", type=Path, help="where the files go")
    options = parser.parse_args()

    age = Path(shutil.which(options.age) or options.age)
    with tempfile.TemporaryDirectory(dir=options.folder) as name:
        folder = Path(name)
        print(f"{'':18}{'pqcpp MiB/s':>12}{'age MiB/s':>12}{'time / age':>12}")
        for case in cases(options.pqcpp.resolve(), age, folder, options.mebibytes):
            times = [
                (seconds(case.ours, folder), seconds(case.theirs, folder))
                for _ in range(options.repetitions)
            ]
            ours, theirs = map(min, zip(*times, strict=True))
            rates = f"{options.mebibytes / ours:12.0f}{options.mebibytes / theirs:12.0f}"
            print(f"{case.name:18}{rates}{ours / theirs:12.2f}", flush=True)


if __name__ == "__main__":
    main()
