import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/program.js";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  reporter: "list",
  // One browser and one server keep two cores busy, and the tests share the server's tables.
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 20_000 },
  // Each test runs on both, but for those tagged with what only one of them has. The board and the
  // editor are the same code in both, and are tested on the server alone.
  projects: [
    { name: "server", grepInvert: /@site/ },
    {
      name: "site",
      grepInvert: /@server/,
      testIgnore: /(board|editing|random|touch)\.spec/,
      use: { isSite: true },
    },
  ],
  use: { launchOptions, viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" },
});
