"""Fails if an #include points the wrong way.

The way is age -> hpke -> api -> a family -> common -> common/simd.

layering.py ROOT
"""

import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
INTRINSICS = re.compile(r"intrin\.h$|^arm_neon\.h$")
# What the lane types may use from the folder above them.
PRIMITIVES = {"common/backend.h", "common/bytes.h", "common/compiler.h"}
# The only core files that may use Crypto++: thin wrappers over its primitives.
WRAPPERS = "src/common/cryptopp_"
# The layers above the registry, lowest first. They may use Crypto++ and the public headers.
UPPER_LAYERS = ["api", "hpke", "age"]


def objection(source: str, header: str, layers: set[str]) -> str | None:
    folder, _, rest = source.partition("/")
    target = header.partition("/")[0] if "/" in header else ""
    if INTRINSICS.search(header):
        allowed = source.startswith("src/common/simd/") or source == "src/common/backend.cpp"
        return None if allowed else "intrinsics belong to the lane types"
    if folder != "src":
        return "only the public API is available here" if target in layers else None
    layer = rest.partition("/")[0]
    if layer in UPPER_LAYERS:
        below = {"common", *UPPER_LAYERS[: UPPER_LAYERS.index(layer) + 1]}
        if target in layers - below:
            return "this layer may use only those below it, and families through the registry"
        return None
    if target == "pqcpp" or (target == "cryptopp" and not source.startswith(WRAPPERS)):
        return "the cores stay free of Crypto++ and of the public headers"
    if target in layers - {layer, "common"}:
        return "this layer may use only itself and common"
    if (
        rest.startswith("common/simd/")
        and target == "common"
        and not (header.startswith("common/simd/") or header in PRIMITIVES)
    ):
        return "the lane types are the lowest layer"
    return None


def main(root: Path) -> int:
    layers = {folder.name for folder in (root / "src").iterdir()}
    sources = [
        path
        for folder in ("src", "include", "kat", "tools", "bench", "examples")
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in {".h", ".cpp"}
    ]
    faults = 0
    for path in sources:
        source = path.relative_to(root).as_posix()
        for header in INCLUDE.findall(path.read_text(encoding="utf-8")):
            if reason := objection(source, header, layers):
                faults += 1
                print(f"{source} includes {header}: {reason}")
    print(f"{faults} faults in {len(sources)} files")
    return 0 if sources and not faults else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
