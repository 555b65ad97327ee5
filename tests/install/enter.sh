#!/bin/bash
# Usage: enter.sh ONLY-WRITABLE-FOLDER ROOT USER COMMAND...    Run by roots.sh, as process 1 of new namespaces.
set -eu
((BASHPID == 1))
root=$2

mount --bind "$root" "$root"
if [[ -n $1 ]]; then
  mount --bind "$root$1" "$root$1"
  mount -o remount,bind,ro "$root"
fi
mount -t proc proc "$root/proc"
mount -t sysfs -o ro sysfs "$root/sys"
mount -t devpts -o newinstance devpts "$root/dev/pts"
mount -t tmpfs tmpfs "$root/dev/shm"

# Not exec: a change of user would cancel unshare's --kill-child.
trap 'exit 1' INT TERM
chroot --userspec="$3" "$root" "${@:4}"
