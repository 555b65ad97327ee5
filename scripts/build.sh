# shellcheck shell=bash
# Configures and builds. Sourced by ./run, which sets $root.

build=${root:?}/build

# One compiler a core, as far as memory allows: a translation unit may take 2 GB.
job_count() {
  local jobs kilobytes limit
  jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  kilobytes=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo 2>/dev/null) || true
  kilobytes=${kilobytes:-4000000}
  # In a container, /proc/meminfo describes the host.
  limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null) || true
  if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < kilobytes)); then kilobytes=$((limit / 1024)); fi
  if ((kilobytes / 2000000 < jobs)); then jobs=$((kilobytes / 2000000)); fi
  echo $((jobs > 1 ? jobs : 1))
}

# configure NAME=VALUE...: runs CMake unless the folder is already set up that way.
configure() {
  local setting flags=() current=true
  [[ -f $build/build.ninja || -f $build/Makefile ]] || current=false
  for setting in CMAKE_BUILD_TYPE=Release "$@"; do
    flags+=("-D$setting")
    grep -qsx "${setting%%=*}:[A-Z]*=${setting#*=}" "$build/CMakeCache.txt" || current=false
  done
  $current && return
  # A folder made with plain CMake keeps its generator.
  [[ -f $build/CMakeCache.txt ]] || flags+=(-G Ninja)
  say "Configuring $build"
  cmake -S "$root" -B "$build" "${flags[@]}"
}

# compile [CMAKE BUILD FLAGS]
compile() {
  if [[ -x $build/qiguan ]]; then say "Building what changed"; else say "Building; the first time takes a few minutes"; fi
  cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(job_count)}" "$@"
}

run_build() {
  need_packages build
  configure QIGUAN_BUILD_SERVER=ON
  compile --target qiguan qiguan_common
}

run_package() {
  need_packages build package
  run_build
  rm -f "$build"/qiguan_*.deb
  cpack --config "$build/CPackConfig.cmake" -B "$build"
}
