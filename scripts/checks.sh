# shellcheck shell=bash
# The tests and the linters. Sourced by ./run, which sets $root and $build.

failures=''

# check TITLE COMMAND...: a failure is noted and the later checks still run.
check() {
  say "$1"
  "${@:2}" || failures+=$'\n'"  $1"
}

conclude() {
  [[ -z $failures ]] || die "these failed:$failures"
  say "$1"
}

# prepare_checks GROUP...
prepare_checks() {
  cd "${root:?}" || exit
  need_packages build "$@"
  need_node_modules "$root"
  need_node_modules "$root/web"
  configure QIGUAN_BUILD_SERVER=ON QIGUAN_BUILD_TESTS=ON ${CI:+QIGUAN_WARNINGS_AS_ERRORS=ON}
  compile
}

with_stores() { node tests/e2e/support/with-stores.js "$@"; }

cpp_tests() {
  with_stores ctest --test-dir "${build:?}" --output-on-failure --no-tests=error || return
  # CTest hides the output of tests that pass, and with it their skips.
  sed -n '/^SKIPPED:/p' "$build/Testing/Temporary/LastTest.log" | sort -u
}

run_test() {
  local node_test=(node --test --test-reporter=spec)
  prepare_checks test package
  need_node_modules "$root/tests/bench"
  need_unpacked caddy "$build/unpacked"
  check "C++ tests" cpp_tests
  check "Links in the docs" "${node_test[@]}" tests/docs/*.test.js
  check "Tests of the browser client's parts" "${node_test[@]}" tests/web/*.test.js
  # These mostly wait for clocks, so more files than cores can run at once.
  check "End-to-end tests" with_stores "${node_test[@]}" --test-concurrency=4 tests/e2e/*.test.js
  check "Browser tests" "${node_test[@]}" --test-concurrency=3 tests/browser/*.test.js
  check "Tests of installing" "${node_test[@]}" --test-concurrency=1 tests/install/*.test.js
  conclude "All tests passed"
}

check_format() {
  find common examples server tests -name '*.[ch]pp' -exec clang-format-16 --dry-run --Werror {} +
}

run_lint() {
  prepare_checks lint
  lint
}

lint() {
  check "clang-format" check_format
  check "clang-tidy" node scripts/tidy.mjs "$build"
  check "ESLint" node_modules/.bin/eslint --max-warnings=0 .
  check "TypeScript" node_modules/.bin/tsc --project web --strict --noEmit
  check "Ruff" node scripts/ruff.mjs examples/*.py tests/bench/engine/*.py
  check "mypy" /usr/bin/python3 -m mypy --strict --cache-dir="$build/mypy" examples/*.py
  # PyTorch is too large to install for this.
  check "mypy on the trainer" /usr/bin/python3 -m mypy --strict --cache-dir="$build/mypy" --ignore-missing-imports \
    tests/bench/engine/*.py
  check "ShellCheck" shellcheck --external-sources run .ci/run scripts/*.sh tests/{fuzz,upgrade}/run tests/sanitize \
    docker/setup packaging/debian/{postinst,prerm,postrm} tests/install/clean-root tests/install/*.sh
  conclude "The linters found nothing"
}
