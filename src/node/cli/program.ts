/** The commands and their flags. Each command's code loads only when it runs, so that start-up is quick. */
import { Command, Option } from "commander";
import { extensionFolder, version } from "../package.ts";
import {
  addFlags,
  configFlags,
  findingFlags,
  gateFlags,
  outputFlags,
  pageFlags,
  repeated,
  searchFlags,
  updateFlags,
} from "./flags.ts";

export const program: Command = new Command("tabwitness")
  .description("Finds keyboard and screen-reader faults by pressing real keys and checking temporal properties.")
  .version(version)
  .addHelpText("after", "\nExit codes: 0 no violation, 1 violations, 2 could not run (the cause is on stderr).")
  .exitOverride();

addFlags(program.command("explore"), searchFlags, pageFlags, configFlags, gateFlags, updateFlags, outputFlags)
  .description("explore pages by keyboard, and report the faults")
  .argument("[url | file...]")
  .action(async (pages, flags) => (await import("./commands/explore.ts")).exploreCommand(pages, flags));

addFlags(
  program
    .command("check")
    .option("--keys <keys>", `key names, and text to type in double quotes: 'Tab "socks" Enter'`)
    .addOption(new Option("--witness <file>", "a JSON file of a finding, or of its witness").conflicts("keys")),
  pageFlags,
  configFlags,
  gateFlags,
  outputFlags,
)
  .description("press given keys on a page, and report the faults that they show")
  .argument("<url | file>")
  .action(async (page, flags) => (await import("./commands/check.ts")).checkCommand(page, flags));

addFlags(
  program
    .command("journey")
    .addOption(new Option("--url <url | file>", "begin on this page instead").conflicts("origin"))
    .option("--origin <url>", "begin on the same path of this origin")
    .option("--paired", "also run it by mouse, and compare"),
  pageFlags,
  configFlags,
  gateFlags,
  outputFlags,
)
  .description("do a task by keyboard alone, as a YAML or JSON file describes it")
  .argument("<file...>")
  .action(async (files, flags) => (await import("./commands/journey.ts")).journeyCommand(files, flags));

addFlags(
  program
    .command("replay")
    .addOption(new Option("--url <url | file>", "replay on this page instead").conflicts("origin"))
    .option("--origin <url>", "replay on the same paths of this origin")
    .option("--text <text>", "what a person typed in a watched witness (repeatable, in order)", repeated)
    .addOption(new Option("--screen-reader <name>", "also record what it says, on Linux").choices(["orca"])),
  findingFlags,
  pageFlags,
  configFlags,
  outputFlags,
)
  .description("replay a bundle's findings: each still fails, is fixed, or could not be reached")
  .argument("<bundle | json>")
  .action(async (file, flags) => (await import("./commands/replay.ts")).replayCommand(file, flags));

addFlags(program.command("report").option("--no-screenshots", "leave the pictures out"), findingFlags, outputFlags)
  .description("print a stored report or bundle, or convert it")
  .argument("<bundle | json>")
  .action(async (file, flags) => (await import("./commands/report.ts")).reportCommand(file, flags));

addFlags(
  program.command("merge"),
  () => searchFlags().filter(({ long }) => long === "--require-complete"),
  configFlags,
  gateFlags,
  updateFlags,
  outputFlags,
)
  .description("join the reports or bundles of shards, and judge them as one run")
  .argument("<bundle | json...>")
  .action(async (files, flags) => (await import("./commands/merge.ts")).mergeCommand(files, flags));

addFlags(
  program
    .command("transcript")
    .option("--read", "the reading order, with headings, landmarks and text")
    .option("--json", "print it as JSON"),
  () => pageFlags().filter(({ long = "" }) => !/include|exclude|disable|axe|screenshots|destructive/.test(long)),
  configFlags,
)
  .description("print what a screen reader would say at each Tab stop (simulated)")
  .argument("<url | file>")
  .action(async (page, flags) => (await import("./commands/transcript.ts")).transcriptCommand(page, flags));

addFlags(
  program
    .command("snapshot")
    .requiredOption("--file <file>", "the snapshot to compare the page with")
    .option("--update", "write the file instead"),
  () => pageFlags().filter(({ long = "" }) => !/disable|axe|screenshots|standard/.test(long)),
  configFlags,
)
  .description("compare the Tab order, and what the keys of each kind of control do, with a text file")
  .argument("<url | file>")
  .action(async (page, flags) => (await import("./commands/snapshot.ts")).snapshotCommand(page, flags));

addFlags(program.command("mcp"), pageFlags, configFlags)
  .description("serve coding agents over the Model Context Protocol, on stdin and stdout")
  .action(async (flags) => (await import("./commands/mcp.ts")).mcpCommand(flags));

program
  .command("resume")
  .description("go on with an exploration that was interrupted; with no id, list them")
  .argument("[id]")
  .option("--header <name: value>", "the run's headers again, since they are never stored", repeated)
  .option("--url <url>", "an address of the run again, if it has a secret in it (repeatable)", repeated)
  .action(async (id, flags) => (await import("./commands/resume.ts")).resumeCommand(id, flags));

program
  .command("properties")
  .description("list the properties that are checked")
  .option("--json", "print all that is known of each, as JSON")
  .action(async (flags) => (await import("./commands/properties.ts")).propertiesCommand(flags));

program
  .command("explain")
  .description("print who a fault hurts, how to fix it, and the property's formula")
  .argument("<id>", "a property's id, its id in the paper, or axe/<rule>")
  .action(async (id) => (await import("./commands/properties.ts")).explainCommand(id));

program
  .command("install-browser")
  .description("install Chromium unless a browser is found, and print its path")
  .action(async () => console.log(await (await import("../install-browser.ts")).ensureBrowser()));

program
  .command("demo")
  .description("open the demo shop with the extension loaded; with no display, explore it and print the findings")
  .option("--headless", "explore it even where there is a display")
  .option("--browser <path>", "the Chrome, Chromium or Edge executable")
  .action(async (flags) => (await import("./commands/demo.ts")).demoCommand(flags));

program
  .command("extension")
  .description("print the folder to load unpacked at chrome://extensions")
  .action(() => console.log(extensionFolder));
