#!/usr/bin/env bash
# Every linter, over all the code. --fix reformats first.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/common.sh
source scripts/common.sh

need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${LINT_PACKAGES[@]}" "${ARM_PACKAGES[@]}"
export RUFF_CACHE_DIR=$PWD/build/ruff-cache MYPY_CACHE_DIR=$PWD/build/mypy-cache
tools=build/lint-tools
python_tools $tools scripts/requirements.txt

files() { git ls-files --cached --others --exclude-standard -z -- "$@"; }

if [[ ${1:-} == --fix ]]; then
  files '*.h' '*.c' '*.cpp' | xargs -0 clang-format-19 -i
  $tools/bin/ruff format --quiet .
fi

heading "clang-format, shellcheck, ruff and mypy"
files '*.h' '*.c' '*.cpp' | xargs -0 clang-format-19 --dry-run -Werror
files dev .ci/run '*.sh' | xargs -0 shellcheck -x
$tools/bin/ruff check .
$tools/bin/ruff format --check .
$tools/bin/mypy

heading "clang-tidy, with Clang's warnings"
CXX=clang++-19 configure release -B build/lint -DPQCPP_BUILD_BENCHMARK=ON -DPQCPP_CARGO=OFF \
  -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
# The Windows files need MinGW's headers, so ./dev cross windows checks them, with GCC's warnings.
files '*.cpp' ':!*_windows.cpp' | xargs -0 python3 -B scripts/tidy.py build/lint
