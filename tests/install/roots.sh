# shellcheck shell=bash
# Clean Debian 12 roots, and commands in them. Sourced by clean-root, which sets $work and $here.

base=${work:?}/base
# Put before a command, this takes it into the network of `offline`.
network=()
# What a command in a root gets of this machine's settings.
environment=(PATH=/usr/local/bin:/usr/bin:/usr/sbin LANG=C.UTF-8 HOME=/root)
for name in http_proxy https_proxy no_proxy CI CMAKE_BUILD_PARALLEL_LEVEL; do
  [[ -z ${!name:-} ]] || environment+=("$name=${!name}")
done
environment+=("npm_config_registry=$(npm config get registry)")

end_jobs() { jobs -p | xargs --no-run-if-empty kill -KILL 2>/dev/null || true; }
trap end_jobs EXIT

# Folders in $work get deleted, so it must be ours.
claim_folder() {
  mkdir -p "$work"
  [[ -f $work/.clean-root || -z $(ls -A "$work") ]] || die "$work holds other files; name a new folder"
  touch "$work/.clean-root"
  # The roots hold setuid programs, and a user who needs no password for sudo.
  chmod 700 "$work"
}

# expect WHAT COMMAND...
expect() {
  "${@:2}" || die "this is not so: $1"
  say "Checked: $1"
}

make_base() {
  local mirror
  # shellcheck disable=SC2016 # apt expands it
  mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)}
  rm -rf "$base.new"
  unshare --mount debootstrap --variant=minbase bookworm "$base.new" ${mirror:+"$mirror"}
  rm -rf "$base.new"/var/cache/apt/archives/*.deb "$base.new"/var/lib/apt/lists/*
  # As in Debian's container images: packages start no service.
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$base.new/usr/sbin/policy-rc.d"
  echo force-unsafe-io >"$base.new/etc/dpkg/dpkg.cfg.d/speed"
  apt-config dump Acquire::http::Proxy Acquire::https::Proxy >"$base.new/etc/apt/apt.conf.d/proxy"
  cp -L /etc/hosts /etc/resolv.conf "$base.new/etc"
  [[ ! -d /usr/local/share/ca-certificates ]] || cp -rL /usr/local/share/ca-certificates "$base.new/usr/local/share"
  mv "$base.new" "$base"
}

# new_root ROOT
new_root() {
  [[ -d $base ]] || make_base
  rm -rf "$1"
  cp -a "$base" "$1"
}

# become ROOT USER COMMAND...: replaces this shell. The command's mounts and processes have namespaces of their own,
# which end with it. If $only_writable names a folder, the rest of the root is read-only.
become() {
  exec "${network[@]}" unshare --mount --pid --fork --kill-child \
    env -i "${environment[@]}" "${here:?}/enter.sh" "${only_writable:-}" "$@"
}

# inside ROOT USER COMMAND...
inside() { (become "$@"); }

# install_into ROOT PACKAGE...
install_into() {
  inside "$1" root apt-get update --quiet=2
  inside "$1" root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --quiet=2 --no-install-recommends "${@:2}"
}

# end_job PID
end_job() {
  kill -KILL "$1"
  wait "$1" 2>/dev/null || true
}

# offline COMMAND...: in a network that has only loopback, so that every port is free.
offline() {
  local holder network
  unshare --net sleep infinity &
  holder=$!
  while [[ /proc/$holder/ns/net -ef /proc/$$/ns/net ]]; do sleep 0.1; done
  network=(nsenter "--net=/proc/$holder/ns/net")
  "${network[@]}" ip link set lo up
  "$@"
  end_job "$holder"
}

# start_server ROOT USER COMMAND...: sets $server_url to the address that it prints.
start_server() {
  : >"$work/server.log"
  become "$@" > >(tee "$work/server.log") &
  server=$!
  until server_url=$(grep -oP '^qiguan is ready at \K.*' "$work/server.log"); do
    kill -0 "$server" 2>/dev/null || die "the server ended before it was ready"
    sleep 0.5
  done
}

stop_server() { end_job "$server"; }

# visit play|recall
visit() { "${network[@]}" node "$here/visit.js" "$1" "$server_url"; }

# serve_and_visit play|recall ROOT USER COMMAND...
serve_and_visit() {
  start_server "${@:2}"
  visit "$1"
  stop_server
}
