export default {
  test: {
    include: ["test/**/*.test.js"],
    setupFiles: ["test/support/setup.js"],
    // By default one core is left idle, which on two is half.
    maxWorkers: "100%",
    // Only a guard against hangs: speed is measured in test/bench.
    testTimeout: 180_000,
  },
};
