export default {
  test: {
    include: ["test/**/*.test.js"],
    setupFiles: ["test/support/setup.js"],
    // Only a guard against hangs: speed is measured in test/bench.
    testTimeout: 180_000,
  },
};
