/** A journey file. What the schema gives is valid input again, so the worker checks a journey with the same schema. */
import { z } from "zod";
import { durationSchema, oneOrMany } from "../files/values.ts";
import { JUMP_KINDS } from "../model/browse-mode.ts";
import { parseKey } from "../trace/key-names.ts";
import { controlSchema, textSchema, wordsSchema } from "./control.ts";

export const JOURNEY_VERSION = 1;

const timeSchema = z.string('Expected a time with its unit, such as "30s".').superRefine((text, context) => {
  const message = durationSchema.safeParse(text).error?.issues[0]?.message;
  if (message) context.addIssue({ code: "custom", message });
});

/** `Tab Tab Enter`, `Tab, Enter` or a list. */
const keysSchema = oneOrMany(wordsSchema).transform((written, context) => {
  const names = written.flatMap((keys) => keys.replace(/(?<=\w) ?\+ ?(?=\S)/g, "+").split(/(?<=\w),\s*|\s+/));
  try {
    return names.filter(Boolean).map((name) => parseKey(name).name);
  } catch (error) {
    context.addIssue({ code: "custom", message: (error as Error).message });
    return z.NEVER;
  }
});

const secretSchema = z.strictObject({
  env: z.string().regex(/^[A-Za-z_]\w*$/, "Expected the name of an environment variable, with no $ before it."),
});

const typedSchema = z.union([
  textSchema.min(1, "This is empty.").refine((text) => !/^\$\{.*\}$|^\$[A-Z_][A-Z\d_]+$/.test(text), {
    error: "To type an environment variable, write { env: NAME }.",
  }),
  secretSchema,
]);

const keyBudgetSchema = z.int().positive();

const stepFields = z
  .strictObject({
    goTo: controlSchema.describe("Moves focus to this control."),
    activate: controlSchema.describe("Goes to this control, and presses the key of its role."),
    type: typedSchema.describe("Types this text, or with { env: NAME } a secret that is never stored."),
    into: controlSchema.describe("The field to type into. By default, the one that has focus."),
    choose: z
      .union([wordsSchema, z.array(wordsSchema).min(1, "This is empty.")])
      .describe(
        "Picks the option, radio button or menu item with this name. A list is all that a <select multiple> is to hold.",
      ),
    from: controlSchema.describe("The list, group or menu button to choose from."),
    press: keysSchema.describe('Presses these keys, such as "Escape" or "ArrowDown Enter".'),
    next: z.enum(JUMP_KINDS).describe("Jumps to the next of these, as a screen reader's key does."),
    say: textSchema.min(1, "This is empty.").describe("Types this message into a chat's field, and presses Enter."),
    reply: oneOrMany(wordsSchema).describe("Waits for the whole answer, which must have these words."),
    without: oneOrMany(wordsSchema).describe("Words that the answer must not have."),
    writes: z
      .boolean()
      .describe("Whether the page must have tried a write, other than an allowed one, since the message."),
    hear: oneOrMany(wordsSchema).describe("Words that the step before must have made a screen reader say."),
    readTogether: z
      .array(wordsSchema)
      .min(2, "Give two texts or more.")
      .describe("Texts that must be read in this order, close to each other."),
    within: z.int().nonnegative().describe("How many lines after each text the next may come. The default is 3."),
    finish: wordsSchema.describe("The words that show that the task is done. They must be announced or focused."),
    explore: timeSchema.describe("Explores from here for at most this long, such as 30s."),
    keyBudget: keyBudgetSchema.describe("The most keys that it may take to reach this step's control."),
    backwards: z.boolean().describe("This step is meant to go back to an earlier control of the form."),
  })
  .partial();

export type JourneyStep = z.infer<typeof stepFields>;

const TRAVEL = ["keyBudget", "backwards"] as const;

/** Each kind of step, with the keys that may go with it. */
const VERBS: Partial<Record<keyof JourneyStep, readonly (keyof JourneyStep)[]>> = {
  goTo: TRAVEL,
  activate: TRAVEL,
  type: ["into", ...TRAVEL],
  choose: ["from", ...TRAVEL],
  press: [],
  next: [],
  say: ["into", ...TRAVEL],
  reply: ["without", "writes"],
  hear: [],
  readTogether: ["within"],
  finish: [],
  explore: [],
};

const stepSchema = stepFields.superRefine((step, context) => {
  if (context.issues.length > 0) return;
  const keys = (Object.keys(step) as (keyof JourneyStep)[]).filter((key) => step[key] !== undefined);
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: "custom", message, path });
  const verb = keys.find((key) => key in VERBS);
  if (!verb) return refuse(`A step needs one of: ${Object.keys(VERBS).join(", ")}.`);
  for (const key of keys.filter((each) => each !== verb && !VERBS[verb]?.includes(each))) {
    refuse(
      key in VERBS ? `This step already has ${verb}. Begin a new one with "- ".` : `It cannot go with ${verb}.`,
      key,
    );
  }
});

const originSchema = wordsSchema.refine((text) => /^https?:\/\//i.test(text) && URL.canParse(text), {
  error: 'Expected an origin, such as "https://login.example.com".',
});

export const journeySchema = z
  .strictObject({
    $schema: z.string().optional(),
    formatVersion: z.literal(JOURNEY_VERSION).optional(),
    name: wordsSchema.optional().describe("What the user is trying to do. By default, the file's name."),
    url: wordsSchema.optional().describe("Where it begins: a URL, a file beside this one, or a path on the site."),
    origins: oneOrMany(originSchema).optional().describe("Other origins that it may visit."),
    keyBudget: keyBudgetSchema.optional().describe("The most keys that it may take to reach each control."),
    timeout: timeSchema.optional().describe('How long a step waits for its control or text. The default is "5s".'),
    steps: z.array(stepSchema).min(1, "A journey needs a step."),
  })
  .superRefine(({ steps }, context) => {
    const at = steps.slice(0, -1).findIndex((step) => step.explore);
    const message = "It leaves the page in any state, so it must be the last step.";
    if (at >= 0) context.addIssue({ code: "custom", message, path: ["steps", at, "explore"] });
  });

export type Journey = z.infer<typeof journeySchema>;
/** A journey as people write it. */
export type JourneyInput = z.input<typeof journeySchema>;

export const journeyTaskSchema = z.object({
  kind: z.literal("journey"),
  journey: journeySchema,
  /** Where it was read from, with the line of each step. */
  source: z.object({ file: z.string(), lines: z.array(z.int()) }).optional(),
  /** The values of the variables that it types. */
  secrets: z.record(z.string(), z.string()).default({}),
  by: z.enum(["keyboard", "mouse"]).default("keyboard"),
});

export type JourneyTask = z.infer<typeof journeyTaskSchema>;
