// Benchmarks that are programs of their own: their CMake targets, and their command at full and at small size.
const node = (script, ...args) => [process.execPath, `tests/bench/${script}`, ...args];
const withStores = (...command) => [process.execPath, 'tests/e2e/support/with-stores.js', ...command];

export const PROGRAMS = {
  growth: { targets: ['sqlite_trace'], command: (small) => node('growth/main.js', ...(small ? ['--quick'] : [])) },
  reconnect: { command: (small) => node('reconnect.js', small ? '200' : '10000', 'redis+mysql') },
  computer: { command: (small) => node('computer_bench.js', small ? '1' : '10') },
  library: {
    targets: ['library_bench'],
    command: (small) => withStores('build/tests/server/library/library_bench', small ? '1000' : '50000'),
  },
  pairing: { targets: ['pairing_bench'], command: (small) => ['build/tests/bench/pairing_bench', small ? '50' : '500'] },
  records: { targets: ['records_bench'], command: (small) => ['build/tests/bench/records_bench', small ? '1000' : '50000'] },
  words: { targets: ['words_bench'], command: () => ['build/tests/server/words/words_bench'] },
};
