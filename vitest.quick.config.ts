import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import config from "./vitest.config.ts";

const needsBrowser =
  /support\/(?!claims|page-parts|server|scratch)|dist\/|src\/node\/|\.\/(tab|open|worker|offline|follow)\.ts/;

/** The tests of pure logic, and the claims about properties, which are judged again on their recorded traces. */
const include = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((file) => /\.test\.tsx?$/.test(file) && !needsBrowser.test(readFileSync(file, "utf8")));

process.env.TABWITNESS_QUICK = "1";

// One worker, because a trace that is missing is recorded after a build, and two builds would collide.
export default defineConfig({ test: { ...config.test, include, maxWorkers: 1 } });
