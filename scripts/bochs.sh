#!/usr/bin/env bash
# Runs one of the host's programs on an emulated Ice Lake, which has all that the AVX-512 back end
# needs. QEMU has none of it. The program's output and status are this script's.
#
#     bochs.sh PROGRAM [ARGUMENT]...
#
# Bochs emulates a whole PC, so this boots Debian's kernel from a CD whose first process runs the
# program. It gets the variables that begin with PQCPP_ or GTEST_, and no file but its libraries.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
kernel=$root/build/bochs/vmlinuz
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The package is only unpacked. Installing it would change how the host boots.
fetch_kernel() {
  local package
  package=$(apt-cache depends linux-image-cloud-amd64 | sed -n 's/ *Depends: //p')
  (cd "$work" && apt-get download -qq "$package" 2>/dev/null)
  dpkg-deb --fsys-tarfile "$work"/*.deb | tar -xO --wildcards './boot/vmlinuz-*' >"$work/vmlinuz"
  mv "$work/vmlinuz" "$kernel"
}

make_cd() {
  local name
  mkdir -p "$work/root" "$work/cd"
  cp "$1" "$work/root/program"
  if [[ $(dpkg-query -W -f='${Version}' bochs) == 2.7* ]]; then
    python3 -B "$root/scripts/bochs_faults.py" "$work/root/program"
  fi
  strip "$work/root/program"
  ldd "$1" /bin/bash | grep -oP '\s\K/\S+' | sort -u | xargs cp --parents -t "$work/root" /bin/bash
  {
    echo '#!/bin/bash'
    # No colours. And lazy binding would save registers in an area of the misreported size.
    echo 'export TERM=dumb LD_BIND_NOW=1'
    for name in ${!PQCPP_@} ${!GTEST_@}; do printf 'export %s=%q\n' "$name" "${!name}"; done
    printf '%q ' /program "${@:2}"
    echo '; echo "status $?"; read -r -t 1' # Meanwhile the serial port sends what is left.
  } >"$work/root/init"
  chmod +x "$work/root/init"
  (cd "$work/root" && find . | cpio --quiet -o -H newc) >"$work/cd/initrd"
  cp "$kernel" /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 "$work/cd"
  # Bochs 2.7 misreports the size of the XSAVE area, and Linux then turns AVX-512 off. Without
  # these features it is right. When the first process ends, a triple fault stops the emulator.
  cat >"$work/cd/isolinux.cfg" <<'TEXT'
default linux
label linux
kernel vmlinuz
append initrd=initrd console=ttyS0,115200 loglevel=0 nopku noxsaves clearcpuid=321,323,515,580 mitigations=off cryptomgr.notests panic=-1 reboot=t
TEXT
  genisoimage -quiet -o "$work/cd.iso" -b isolinux.bin -no-emul-boot -boot-load-size 4 -boot-info-table "$work/cd"
}

mkdir -p "$(dirname "$kernel")"
(flock 9 && { [[ -f $kernel ]] || fetch_kernel; }) 9>"$kernel.lock"
make_cd "$@"
cat >"$work/settings" <<TEXT
cpu: model=corei7_icelake_u, ips=200000000, reset_on_triple_fault=0
memory: guest=1024, host=1024
ata0-master: type=cdrom, path=$work/cd.iso, status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev=$work/serial
display_library: term
speaker: enabled=0
sound: driver=dummy
log: $work/log
panic: action=fatal
TEXT
# It starts in its debugger, and its own status says nothing.
echo continue | TERM=dumb timeout 4h bochs -q -f "$work/settings" >"$work/output" 2>&1 || true

# The serial port is a terminal, so lines end in CR LF, and programs overwrite their progress.
sed 's/\r$//; s/.*\r//' "$work/serial" >"$work/lines"
status=$(sed -n 's/^status //p' "$work/lines")
sed '/^status /,$d' "$work/lines"
if [[ -z $status ]]; then
  echo "The emulated machine stopped before the program ended:" >&2
  tail -n 20 "$work/output" "$work/log" >&2
fi
exit "${status:-1}"
