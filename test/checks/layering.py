"""Fails if a source includes what its folder may not use, or tests for a back end outside simd/.

layering.py ROOT
"""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
BACK_END_TEST = re.compile(r"^\s*#\s*(?:el)?if.*PQCPP_TARGET_", re.MULTILINE)
INTRINSICS = re.compile(r"intrin\.h$|^arm_neon\.h$")
# Standard headers that are there to allocate, to throw or to reach the operating system.
HOSTED = re.compile(
    r"(vector|string|map|set|list|deque|unordered_\w+|exception|stdexcept|\w*stream"
    r"|mutex|thread|filesystem|cstdio)$"
)

BASE = {"common/base"}
PRIMITIVES = {
    f"common/{name}" for name in ("ntt", "keccak", "sha2", "aes", "chacha", "sort", "curves")
}
MATHEMATICS = {"common/lattice", "common/gf2", "common/multivariate", "common/rsa"}
COMMON = {*BASE, "common/simd", *PRIMITIVES, *MATHEMATICS, "common/merkle"}
LIBRARY = {*COMMON, "core", "encoding", "keyfile", "cryptopp"}
PUBLIC = {*LIBRARY, "api", "pqcpp"}

# What each folder of src/ may use besides itself. Any other is a family.
MAY_USE = {
    "common/base": set[str](),
    "common/simd": BASE,
    **{primitive: {*BASE, "common/simd"} for primitive in PRIMITIVES},
    "common/curves": {*BASE, "common/simd", "common/sha2"},  # For ECDSA's nonces.
    **{folder: {*BASE, "common/simd", *PRIMITIVES} for folder in MATHEMATICS},
    "common/merkle": {*BASE, "common/simd", *PRIMITIVES, "core"},
    "core": BASE,
    "c": {*BASE, "core", "pqcpp"},  # It reaches the families through a generated header.
    "encoding": {*BASE, "cryptopp"},
    "keyfile": LIBRARY,
    "composite": {*COMMON, "core", "encoding", "cryptopp"},
    "api": PUBLIC,
    "state": PUBLIC,
    "registry": PUBLIC,  # It reaches the families through generated headers.
    "protocols/hpke": {*PUBLIC, "registry", "protocols"},
    "protocols/age": {*PUBLIC, "registry", "protocols", "protocols/hpke"},
    "protocols/x509": {*PUBLIC, "registry", "protocols"},
    "protocols/cms": {*PUBLIC, "registry", "protocols", "protocols/x509"},
    "protocols": PUBLIC,
}
FAMILY_MAY_USE = {*COMMON, "core"}

# The programs compile these parts of the library into themselves.
SHARED_HEADERS = {"encoding/text.h", "encoding/printable.h", "state/user_alone_windows.h"}
# It times what no public class offers alone.
CURVES_BENCHMARK = "bench/curves.cpp"


def folder_of(path: str) -> str:
    """The layer of a path below src/, or of an included header."""
    parts = path.split("/")[:-1]
    return "/".join(parts[: 2 if parts[:1] in (["common"], ["kpqc"], ["protocols"]) else 1])


def objection_in_library(source: str, header: str, folders: set[str]) -> str | None:
    own, used = folder_of(source), folder_of(header)
    allowed = MAY_USE.get(own, FAMILY_MAY_USE)
    if INTRINSICS.search(header):
        is_allowed = own == "common/simd" or source == "common/base/backend.cpp"
        return None if is_allowed else "intrinsics belong to the lane types"
    if HOSTED.match(header) and "cryptopp" not in allowed:
        return f"{own} is freestanding"
    if used in folders - allowed - {own}:
        return f"{own} may not use {used}"
    return None


def faults_in(source: str, text: str, folders: set[str]) -> list[str]:
    faults = []
    in_library = source.removeprefix("src/") if source.startswith("src/") else None
    if BACK_END_TEST.search(text) and not source.startswith("src/common/simd/"):
        faults.append(f"{source} tests for a back end: that belongs to the lane types")
    for header in INCLUDE.findall(text):
        if in_library:
            reason = objection_in_library(in_library, header, folders | {"cryptopp", "pqcpp"})
        elif header in SHARED_HEADERS or source == CURVES_BENCHMARK:
            continue
        elif folder_of(header) in folders:
            reason = "only the public API is available here"
        else:
            continue
        if reason:
            faults.append(f"{source} includes {header}: {reason}")
    return faults


def main(root: Path) -> int:
    sources = {
        path.relative_to(root).as_posix(): path.read_text(encoding="utf-8")
        for folder in ("src", "include", "kat", "tools", "bench", "examples")
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in {".h", ".cpp"}
    }
    folders = {folder_of(name.removeprefix("src/")) for name in sources if name.startswith("src/")}
    faults = [f"src/{name} is no layer" for name in folders & {"", "common", "kpqc"}]
    for source, text in sources.items():
        faults += faults_in(source, text, folders)
    print(*faults, f"{len(faults)} faults in {len(sources)} files", sep="\n")
    return 0 if sources and not faults else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
