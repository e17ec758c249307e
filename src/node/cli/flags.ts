import { type Command, Option } from "commander";
import { OPTIONS } from "../../core/options/schema.ts";
import type { Option as OptionEntry } from "../../core/settings/option.ts";
import type { ReportPaths } from "../reports.ts";

/** As Commander gives them. `optionsOf` reads those that stand for options; these are the ones that commands read. */
export interface RunFlags {
  /** False with `--no-config`. */
  config?: string | false;
  verbose?: true;
  budget?: string;
  header?: string[];
}

export type OutputFlags = ReportPaths & { all?: true };

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const listed = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(",").map((item) => item.trim()),
];

function flag<T>(flags: string, description: string, parse?: (value: string, earlier: T) => T): Option {
  const option = new Option(flags, description);
  return parse ? option.argParser(parse) : option;
}

const group = (heading: string, options: Option[]): Option[] => options.map((option) => option.helpGroup(heading));

/** The flags of the options in one group. None has a default, so that what was typed can be told from the config. */
const flagsOf = (wanted: OptionEntry["group"]): Option[] =>
  Object.values(OPTIONS).flatMap(({ flag: flags, group = "page", help = "", list }) => {
    if (!flags || group !== wanted) return [];
    const description = `${flags.startsWith("--no-") ? "do not " : ""}${help}${list === "repeated" ? " (repeatable)" : ""}`;
    return flag(flags, description, list && { repeated, listed }[list]);
  });

export const searchFlags = (): Option[] => group("Search:", flagsOf("search"));

export const pageFlags = (): Option[] => [
  ...group("Page:", [...flagsOf("page"), flag("--verbose", "print each step to stderr")]),
  ...group("Safety and privacy:", flagsOf("safety")),
];

export const configFlags = (): Option[] =>
  group("Config and gate:", [
    flag("--config <file>", "default: tabwitness.config.json or .yaml in this folder"),
    flag("--no-config", "read no config file"),
  ]);

export const gateFlags = (): Option[] => group("Config and gate:", flagsOf("gate"));

export const updateFlags = (): Option[] => group("Config and gate:", flagsOf("update"));

export const outputFlags = (): Option[] =>
  group("Output (- for a file means stdout):", [
    flag("--all", "print every finding in full, also those for review"),
    flag("--json <file>", "the report, for programs"),
    flag("--bundle <file>", "a zip with the evidence, to open offline or replay"),
    flag("--html <file>", "one page that works offline"),
    flag("--markdown <file>", "for a pull request"),
    flag("--sarif <file>", "SARIF 2.1.0, for code scanning"),
    flag("--junit <file>", "JUnit XML"),
    flag("--vpat <file>", "an HTML worksheet for a conformance report"),
    flag("--playwright-tests <folder>", "a Playwright test for each finding"),
    flag("--puppeteer-tests <folder>", "a Puppeteer test for each finding"),
  ]);

export const findingFlags = (): Option[] => [
  flag("--finding <ids>", "only these: an id, the start of one, or a property", listed),
];

export function addFlags(command: Command, ...sets: (() => Option[])[]): Command {
  for (const option of sets.flatMap((set) => set())) command.addOption(option);
  return command;
}
