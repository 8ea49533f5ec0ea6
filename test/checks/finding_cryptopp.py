"""Fails unless FindCryptoPP.cmake finds Crypto++ in each way that systems provide it.

    finding_cryptopp.py CMAKE GENERATOR MODULE_FOLDER

Each is a mock-up, and the real one is hidden.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECT = """cmake_minimum_required(VERSION 3.21)
project(finding NONE)
find_package(CryptoPP 8.7 REQUIRED)
get_target_property(location cryptopp::cryptopp IMPORTED_LOCATION)
message("It is ${location}")
"""
PACKAGE = """add_library(cryptopp::cryptopp STATIC IMPORTED)
set_target_properties(cryptopp::cryptopp PROPERTIES IMPORTED_LOCATION packaged)
"""
MODULE = """Name: Crypto++
Description: a mock-up
Version: 8.9.0
Cflags: -I${pcfiledir}/../../elsewhere/include
Libs: -L${pcfiledir}/../../elsewhere/lib -lcryptopp
"""


def installation(prefix: str, library: str = "cryptopp", minor: int = 9) -> dict[str, str]:
    parts = {"MAJOR": 8, "MINOR": minor, "REVISION": 0}
    version = "".join(f"#define CRYPTOPP_{part} {number}\n" for part, number in parts.items())
    return {
        f"{prefix}/include/cryptopp/cryptlib.h": "",
        f"{prefix}/include/cryptopp/config_ver.h": version,
        f"{prefix}/lib/lib{library}.a": "",
    }


def cases() -> list[tuple[dict[str, str], str]]:
    """The files below a prefix, and what CMake must then print."""
    names = ["libcrypto++", "libcryptopp", "cryptopp"] if shutil.which("pkg-config") else []
    hidden = installation("elsewhere")
    return [
        ({"lib/cmake/cryptopp/cryptopp-config.cmake": PACKAGE}, "It is packaged"),
        *(({f"lib/pkgconfig/{name}.pc": MODULE, **hidden}, "elsewhere/lib/") for name in names),
        (installation("."), "lib/libcryptopp.a"),
        (installation(".", library="crypto++"), "lib/libcrypto++.a"),
        (installation(".", minor=6), "Install Crypto++ 8.7 or later"),
        (hidden, "Install Crypto++ 8.7 or later"),
    ]


def configure(cmake: list[str], files: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"CMakeLists.txt": PROJECT, **files}.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        result = subprocess.run(
            [*cmake, "-S", folder, "-B", f"{folder}/build", f"-DCMAKE_PREFIX_PATH={folder}"],
            env={**os.environ, "PKG_CONFIG_LIBDIR": folder, "PKG_CONFIG_PATH": ""},
            capture_output=True,
            text=True,
            check=False,
        )
        return " ".join(result.stderr.split())


def main(program: str, generator: str, modules: str) -> int:
    cmake = [program, "-G", generator, f"-DCMAKE_MODULE_PATH={modules}"]
    cmake += [f"-DCMAKE_FIND_USE_{kind}_PATH=OFF" for kind in ("CMAKE_SYSTEM", "CMAKE_ENVIRONMENT")]
    faults = 0
    for files, expected in cases():
        if expected not in (output := configure(cmake, files)):
            faults += 1
            print(f"With {', '.join(files)}, expected {expected!r}, but got: {output}")
    print(f"{faults} faults in {len(cases())} cases")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
