import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: process.env.RESULTS,
  snapshotPathTemplate: "{testDir}/{arg}{ext}",
  reporter: "json",
  workers: 1,
  timeout: 150_000,
  use: { baseURL: process.env.SITE },
});
