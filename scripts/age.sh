# shellcheck shell=bash
# Sets PQCPP_AGE to the real age, with age-keygen beside it. Unless it is set already, Go installs
# age into build/peers.

if [[ -z ${PQCPP_AGE:-} ]]; then
  export PQCPP_AGE=$PWD/build/peers/age/age
  if [[ ! -x $PQCPP_AGE ]]; then
    if ! command -v go >/dev/null; then
      echo "Set PQCPP_AGE to an age 1.3 or later, or install Go 1.24 or later to have one built." >&2
      exit 1
    fi
    echo "Installing age into ${PQCPP_AGE%/*}"
    GOBIN=${PQCPP_AGE%/*} go install filippo.io/age/cmd/{age,age-keygen}@v1.3.1
  fi
fi
echo "age $("$PQCPP_AGE" --version)"
