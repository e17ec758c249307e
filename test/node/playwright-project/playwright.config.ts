import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: process.env.RESULTS,
  reporter: "json",
  workers: 1,
  timeout: 150_000,
  use: { baseURL: process.env.SITE },
});
