/** Reads what NVDA and JAWS said in Chrome from a checkout of accessibilitysupported/a11ysupport.io. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";

export const READERS = ["nvda", "jaws"] as const;

/** Tab to an element, and perhaps activate it. */
export interface Case {
  page: string;
  selector: string;
  activates: boolean;
  recorded: Partial<Record<(typeof READERS)[number], string>>;
}

const commandSchema = z.object({ command: z.string(), css_target: z.string().optional(), output: z.string() });
const readerSchema = z.object({ chrome: z.array(commandSchema).default([]) }).optional();
const testSchema = z.object({
  html_file: z.string().optional(),
  commands: z.object({ nvda: readerSchema, jaws: readerSchema }),
});

/** Some outputs describe the speech, or give alternatives, instead of quoting it. */
function quotationIn(output: string): string | undefined {
  if (/^\((nothing was|.* not) conveyed\)$/.test(output)) return "";
  return /" or "|\|/.test(output) ? undefined : /^"(.*)"$/s.exec(output.trim())?.[1];
}

export function readCases(checkout: string): Case[] {
  const folder = path.join(checkout, "data", "tests");
  if (!existsSync(folder)) throw new Error(`${checkout} is not a checkout of accessibilitysupported/a11ysupport.io.`);
  const cases = new Map<string, Case>();
  for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!file.endsWith(".json")) continue;
    const test = testSchema.parse(JSON.parse(readFileSync(path.join(folder, file), "utf8")));
    const page = path.join(folder, "html", test.html_file ?? file.replace(/json$/, "html"));
    // The others are on the web.
    if (!existsSync(page)) continue;
    for (const reader of READERS) {
      for (const { command, css_target: target, output } of test.commands[reader]?.chrome ?? []) {
        const activates = command === "activate_button" || command === "activate_form_control";
        const said = quotationIn(output);
        if (!target || said === undefined || !(activates || command === "next_focusable_item")) continue;
        // The tests of landmarks leave out the brackets.
        const found = { page, selector: target.replace(/^role="\w+"/, "[$&]"), activates };
        const each: Case = cases.get(JSON.stringify(found)) ?? { ...found, recorded: {} };
        each.recorded[reader] ??= said;
        cases.set(JSON.stringify(found), each);
      }
    }
  }
  return [...cases.values()];
}
