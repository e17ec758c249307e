import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { onTestFinished } from "vitest";
import { packageRoot } from "../../src/node/package.ts";
import { scratchFolder } from "./scratch.ts";

/** Runs a Node script, by default in an empty folder. `child` is there for signals. */
export function startScript(script: string, args: string[], { cwd = scratchFolder(), env = {} } = {}) {
  const child = spawn(process.execPath, [path.resolve(packageRoot, script), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill());
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  return Object.assign(
    once(child, "close").then(([code]) => ({ code, ...output })),
    { child, output },
  );
}

/** Conditions add seconds to each page, so an exploration has them only in a test that names them. */
const withoutConditions = ([command, ...rest]: string[]) =>
  command === "explore" && !rest.includes("--conditions") ? [command, "--conditions", "none", ...rest] : undefined;

/** The built CLI. A launch that starts a browser costs seconds, so prefer the Node API where it will do. */
export const tabwitness = (args: string[], options = {}) =>
  startScript("dist/node/cli/main.js", withoutConditions(args) ?? args, options);
