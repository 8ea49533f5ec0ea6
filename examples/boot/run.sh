#!/usr/bin/env bash
# Puts an image and its signature into the slot of an emulated board, and switches that on.
#
#     run.sh VERIFIER IMAGE SIGNATURE
set -euo pipefail
exec qemu-system-arm -machine mps2-an386 -semihosting -display none -monitor none -serial none \
  -kernel "$1" \
  -device "loader,addr=0x1FF000,data-len=4,data=$(($(wc -c <"$2")))" \
  -device "loader,addr=0x1FF004,force-raw=on,file=${3//,/,,}" \
  -device "loader,addr=0x200000,force-raw=on,file=${2//,/,,}"
