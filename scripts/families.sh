#!/usr/bin/env bash
# Prints the families that the quick checks build, as a value for PQCPP_FAMILIES: those that have a
# standard scheme, and of the others the one that has changed most since PQCPP_BASE. One at most, so
# that the time has a bound whatever the change.
set -euo pipefail
cd "$(dirname "$0")/.."

# The commit at which this branch left main. On main itself, the one before.
default_base() {
  local base
  base=$(git merge-base HEAD main || git merge-base HEAD origin/main) || base=HEAD
  if git diff --quiet "$base"; then base=HEAD~1; fi
  git rev-parse --verify --quiet "$base"
}

# changed_lines FOLDER
changed_lines() {
  git diff --numstat "$base" -- "src/$1" | awk '{ lines += $1 + $2 } END { print lines + 0 }'
}

if [[ -z ${PQCPP_BASE:-} ]]; then
  base=$(default_base 2>/dev/null) || echo "There is no history, so no family counts as changed." >&2
elif ! base=$(git rev-parse --verify --quiet "$PQCPP_BASE^{commit}"); then
  echo "PQCPP_BASE is '$PQCPP_BASE', which names no commit." >&2
  exit 2
fi

chosen=()
changed=()
while read -r folder; do
  family=${folder##*/}
  if grep -q Standing::kStandard "src/$folder/parameters.h"; then
    chosen+=("$family")
  elif [[ -n $base ]]; then
    lines=$(changed_lines "$folder")
    [[ $lines -eq 0 ]] || changed+=("$lines $family")
  fi
done < <(sed -n 's/^pqcpp_family(\([^ ]*\) .*/\1/p' cmake/Families.cmake)

if [[ ${#changed[@]} -gt 0 ]]; then
  read -r most others < <(printf '%s\n' "${changed[@]}" | sort -rn | cut -d ' ' -f 2 | xargs)
  chosen+=("$most")
  [[ -z $others ]] || echo "Changed too, but left to ./dev full: $others" >&2
fi
IFS=,
echo "${chosen[*]}"
