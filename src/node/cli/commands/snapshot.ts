import { existsSync } from "node:fs";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { decodeText } from "../../../core/files/stored.ts";
import { isKeyboardSnapshot } from "../../../core/report/keyboard-snapshot.ts";
import { oneLine } from "../../../core/report/wording.ts";
import { messageOf } from "../../../core/trace/message-of.ts";
import { checkWritable, readInput, writeOutput } from "../../files.ts";
import { keyboardSnapshot } from "../../snapshot.ts";
import { attend } from "../attend.ts";
import { EXIT } from "../exit.ts";
import type { RunFlags } from "../flags.ts";
import { optionsOf } from "../run-options.ts";

/** Git and editors may change the line endings, and the blank space at the end of the file. */
async function readSnapshot(file: string): Promise<string> {
  const text = decodeText(await readInput(file), file)
    .replaceAll("\r\n", "\n")
    .trimEnd();
  if (text && !isKeyboardSnapshot(text)) throw new Error(`${file} is not a keyboard snapshot. Name another file.`);
  return `${text}\n`;
}

export async function snapshotCommand(page: string, flags: RunFlags & { file: string; update?: true }): Promise<void> {
  const { file, update } = flags;
  const options = await optionsOf(flags);
  if (update) checkWritable(file);
  const stored = existsSync(file) ? await readSnapshot(file) : undefined;
  if (stored === undefined && !update) throw new Error(`There is no snapshot at ${file}. Make it with --update.`);

  const warnings: string[] = [];
  let taken: string;
  try {
    taken = await attend(Boolean(flags.verbose), ({ signal, onEvent }) =>
      keyboardSnapshot(page, {
        ...options,
        signal,
        onEvent(event) {
          onEvent?.(event);
          if (event.type === "ended") warnings.push(...event.result.warnings);
        },
      }),
    );
  } catch (error) {
    console.error(oneLine(`error: ${messageOf(error)}`));
    // A signal has set its own code.
    process.exitCode ||= EXIT.couldNotRun;
    return;
  }
  for (const warning of new Set(warnings)) console.error(oneLine(`warning: ${warning}`));
  if (taken === stored) return console.log(`The page matches ${file}.`);
  if (stored !== undefined) {
    const patch = createTwoFilesPatch(file, "the page", stored, taken, undefined, undefined, {
      headerOptions: FILE_HEADERS_ONLY,
    });
    console.log(patch.split("\n").map(oneLine).join("\n"));
  }
  if (update) await writeOutput(file, taken);
  else process.exitCode ||= EXIT.failed;
  console.log(
    update ? `Wrote ${file}.` : `The page differs from ${file}. If that is intended, run again with --update.`,
  );
}
