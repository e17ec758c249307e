import { z } from "zod";
import { durationSchema, oneOrMany } from "../files/values.ts";
import { CONDITIONS } from "../trace/conditions.ts";
import { type OptionTable, oneOf, onOff, schemaOf, text, texts, wholeNumber } from "./option.ts";
import { DEFAULT_STANDARD, STANDARDS } from "./standard.ts";

const strategy = oneOf(["guided", "random"]);
const condition = oneOf([...CONDITIONS, "none"]);
const standard = oneOf(STANDARDS);

/** The options that the engine reads. Runs and bundles store them. */
export const SETTINGS = {
  budgetMs: {
    value: z.number().positive().default(30_000),
    written: durationSchema,
    typed: durationSchema,
    config: "budget",
    flag: "--budget <time>",
    help: "time for each page (default: the commands explore and check go on to their end, for about 5m at most)",
  },
  maxSteps: {
    ...wholeNumber(1),
    config: true,
    flag: "--max-steps <n>",
    group: "search",
    help: "the most steps for each page",
  },
  strategy: {
    ...strategy,
    value: strategy.written.default("guided"),
    config: true,
    flag: "--strategy <name>",
    group: "search",
    help: "how keys are chosen: guided (the default) or random",
  },
  seed: {
    ...wholeNumber(),
    value: z.int().default(1),
    config: true,
    flag: "--seed <n>",
    group: "search",
    help: "the seed of the random strategy (default: 1)",
  },
  conditions: {
    value: z.array(condition.written).default([...CONDITIONS]),
    written: oneOrMany(condition.written),
    typed: condition.typed,
    list: "listed",
    config: true,
    flag: "--conditions <names>",
    group: "search",
    help: `what is checked after the keys: ${CONDITIONS.join(", ")} (all by default), or none`,
  },
  ready: { ...text, config: true, flag: "--ready <selector>", help: "wait for this selector before the first key" },
  include: { ...texts, config: true, flag: "--include <selector>", help: "test only inside this selector" },
  exclude: { ...texts, config: true, flag: "--exclude <selector>", adds: true, help: "leave this selector alone" },
  redact: {
    ...texts,
    config: true,
    flag: "--redact <selector>",
    group: "safety",
    adds: true,
    help: "keep this selector's text and pixels out of all output",
  },
  disabled: { ...texts, list: "listed", flag: "--disable <ids>", help: "turn off these properties or axe/<rule>s" },
  standard: {
    ...standard,
    value: standard.written.default(DEFAULT_STANDARD),
    config: true,
    flag: "--standard <name>",
    help: "the criteria to check: wcag21aa, wcag22aa (the default) or wcag22aaa",
  },
  axe: { ...onOff(true), config: true, flag: "--no-axe", help: "run axe-core's rules" },
  screenshots: { ...onOff(true), config: true, flag: "--no-screenshots", group: "safety", help: "take pictures" },
  /** Start from the page as it is and never reload it. */
  fromHere: onOff(false),
  /** With `fromHere`: the user agreed that the explorer may type. */
  allowTyping: onOff(false),
  allowWrites: {
    ...onOff(false),
    written: z.never(
      "Writes are allowed for one run only, with --allow-writes. List endpoints that are safe under allowRequests.",
    ),
    config: true,
    flag: "--allow-writes",
    group: "safety",
    help: "let all writes through, for one run only",
  },
  allowDestructive: {
    ...onOff(false),
    flag: "--allow-destructive",
    group: "safety",
    help: "with --allow-writes: also press controls that delete, pay or send",
  },
  /** A URL or a path, with `*` for any characters, after an optional method. */
  allowRequests: {
    ...texts,
    config: true,
    flag: "--allow-request <endpoint>",
    group: "safety",
    adds: true,
    help: 'let writes to this endpoint through, such as "POST /api/search"',
  },
  /** The browser was logged in beforehand, so a login form in place of the page means that the session is gone. */
  expectsSession: onOff(false),
  /** Origins besides the start page's that the tab may go to, as a set-up journey does to log in. */
  origins: texts,
} as const satisfies OptionTable;

export const settingsSchema = schemaOf(SETTINGS);

export type Settings = z.infer<typeof settingsSchema>;
