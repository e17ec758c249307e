#!/usr/bin/env node
import { CommanderError } from "commander";
import { withoutSecrets } from "../../core/privacy/url-secrets.ts";
import { oneLine } from "../../core/report/wording.ts";
import { messageOf } from "../../core/trace/message-of.ts";
import { removeAbandonedProfiles } from "../profiles.ts";
import { EXIT } from "./exit.ts";
import { program } from "./program.ts";

// A reader that has seen enough (`| head`) is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

function fail(error: unknown): void {
  console.error(`error: ${withoutSecrets(messageOf(error)).split("\n").map(oneLine).join("\n")}`);
  process.exitCode = EXIT.couldNotRun;
}

// Node's own exit code for a crash is 1, which here means that violations were found.
process.on("uncaughtException", (error) => {
  console.error(error.stack);
  fail(error);
  process.exit();
});

try {
  removeAbandonedProfiles();
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.passed : EXIT.couldNotRun;
  else fail(error);
}
