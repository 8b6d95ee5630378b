import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These start no process and make no repository. */
const rules = "test/{actions,base,evidence,gate,ledger,persistence,policy,render,roles,safeguards}/**/*.test.ts";
const timeouts = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    // Most of the time is spent waiting for a process, so no core is kept free.
    maxWorkers: availableParallelism(),
    projects: [
      { test: { name: "rules", include: [rules], isolate: false, ...timeouts } },
      {
        test: {
          name: "product",
          include: ["test/**/*.test.ts"],
          exclude: [rules],
          globalSetup: "test/support/global-setup.ts",
          isolate: false,
          ...timeouts,
        },
      },
    ],
  },
});
