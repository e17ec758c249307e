import { describeEnding, oneLine } from "../../core/report/wording.ts";
import { plural } from "../../core/trace/plural.ts";
import type { PageEvent } from "../options.ts";
import { describeStep } from "./describe-step.ts";

type Stream = Pick<NodeJS.WriteStream, "isTTY" | "columns"> & { write(text: string): unknown };

export interface ProgressDisplay {
  onEvent(event: PageEvent): void;
  clear(): void;
}

const ERASE_LINE = "\r\x1b[K";
/** Without wrapping, a line too long for the terminal is cut, however wide its characters, and can still be erased. */
const unwrapped = (text: string): string => `\x1b[?7l${text}\x1b[?7h`;

/**
 * One line that rewrites itself on a terminal. In a pipe, a plain line as each page ends. A search may take minutes, so
 * it prints each violation as it is confirmed.
 */
export function showProgress(stream: Stream, verbose: boolean): ProgressDisplay {
  const live = stream.isTTY && process.env.TERM !== "dumb" && !verbose;
  const found = new Set<string>();
  const violations = new Set<string>();
  const printed = new Set<string>();
  let [pages, isSearch] = [0, false];
  const print = (text: string): unknown => stream.write(`${live ? ERASE_LINE : ""}${text}\n`);
  const status = (text: string): unknown => live && stream.write(ERASE_LINE + unwrapped(oneLine(text)));

  return {
    onEvent(event): void {
      if (event.type === "started") status(`Opening ${event.page}`);
      if (event.type === "step" && verbose) print(describeStep(event.entry));
      if (event.type === "finding") {
        const { id, tier, property, confirmation, message } = event.finding;
        found.add(id);
        if (verbose) {
          const line = oneLine(`  ${tier} ${property} ${id} (${confirmation}): ${message}`);
          // A finding is told of again when its cause or its count is known.
          if (!printed.has(line)) print(line);
          printed.add(line);
        } else if (isSearch && tier === "violation" && !violations.has(id)) {
          violations.add(id);
          print(oneLine(`Found ${property}: ${message}`));
        }
      }
      if (event.type === "progress") {
        const { steps, elapsedMs, activity, controls } = event.progress;
        isSearch = controls !== undefined;
        const done = controls ? `${controls.done} of ${plural(controls.known, "control")}` : plural(steps, "step");
        const parts = [`${Math.floor(elapsedMs / 1000)} s`, done, plural(found.size, "finding")];
        status([...(pages > 0 ? [`page ${pages + 1}`] : []), ...parts, activity].join(" · "));
      }
      if (event.type === "ended") {
        pages++;
        const { result } = event;
        if (!live && result.stats.stoppedBecause !== "error") {
          print(oneLine(`${event.page}: ${plural(result.findings.length, "finding")}, ${describeEnding(result)}`));
        }
      }
    },
    clear(): void {
      if (live) stream.write(ERASE_LINE);
    },
  };
}
