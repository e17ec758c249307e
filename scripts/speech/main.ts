/** Scores the simulated transcript against the output of NVDA and JAWS that a11ysupport.io has recorded. */
import path from "node:path";
import { Command } from "commander";
import { messageOf } from "../../src/core/trace/message-of.ts";
import { hear } from "./hear.ts";
import { readCases } from "./recordings.ts";
import { printScore } from "./score.ts";

await new Command("npm run speech --")
  .argument("<folder>", "a checkout of accessibilitysupported/a11ysupport.io")
  // npm runs a script in the package's folder, wherever it was typed.
  .action(async (folder) => printScore(await hear(readCases(path.resolve(process.env.INIT_CWD ?? "", folder)))))
  .parseAsync()
  .catch((error) => {
    console.error(`error: ${messageOf(error)}`);
    process.exitCode = 2;
  });
