# shellcheck shell=bash
# The benchmarks. Sourced by ./run, which sets $root.

# run_bench [FLAGS] [SCENARIO...]
run_bench() {
  local main=${root:?}/tests/bench/main.js targets
  need_packages build bench
  [[ " $* " != *" --help "* ]] || exec node "$main" --help
  targets=$(node "$main" --targets "$@")
  need_node_modules "$root"
  need_node_modules "$root/tests/bench"
  configure QIGUAN_BUILD_SERVER=ON QIGUAN_BUILD_TESTS=ON >&2
  # shellcheck disable=SC2086 # a list of words
  compile --target $targets >&2
  exec node "$main" "$@"
}
