import { z } from "zod";
import { durationSchema, oneOrMany, viewportSchema } from "../files/values.ts";
import { basisSchema } from "../findings/finding.ts";
import { gateModeSchema } from "../findings/gated-report.ts";

const text = z.string().trim().min(1, "This is empty.");
const texts = oneOrMany(text);
const oneRunOnly = (flag: string): z.ZodNever =>
  z.never(`Writes are allowed for one run only, with ${flag}. List endpoints that are safe under allowRequests.`);

/** Nothing has a default here, so that a flag, the config and the built-in default can be told apart. */
export const configSchema = z
  .strictObject({
    $schema: z.string(),
    urls: texts.describe("Pages or files to explore when the command names none."),
    budget: durationSchema.describe('Time for each page, such as "30s".'),
    maxSteps: z.int().positive().describe("The most steps for each page."),
    strategy: z.enum(["guided", "random"]).describe("How keys are chosen."),
    seed: z.int().describe("The seed of the random strategy."),
    ready: text.describe("A selector that must match before the first key."),
    include: texts.describe("Selectors of the parts to explore."),
    exclude: texts.describe("Selectors of the parts to leave alone."),
    redact: texts.describe("Selectors whose text and pixels stay out of traces, pictures and reports."),
    screenshots: z.boolean().describe("Whether findings have pictures."),
    axe: z.boolean().describe("Whether axe-core's rules run too."),
    allowRequests: texts.describe('Endpoints that may be written to, such as "POST /api/search".'),
    allowWrites: oneRunOnly("--allow-writes"),
    viewport: oneOrMany(viewportSchema).describe('Window sizes, such as "1280x800". Each is a run.'),
    colorScheme: oneOrMany(z.enum(["light", "dark"])).describe("Colour schemes. Each is a run."),
    crawl: z.int().nonnegative().describe("How many more pages to reach by following links."),
    sitemap: text.describe("A sitemap whose pages are explored."),
    workers: z.int().positive().describe("How many pages run side by side."),
    storageState: text.describe("A file of cookies and storage, in Playwright's format."),
    requireComplete: z.boolean().describe("Whether a run that its budget cut short fails."),
    setup: text.describe("A journey file that runs first, to log in or reach a deep state."),
    customProperties: texts.describe("Modules that define your own properties."),
    gate: gateModeSchema.exclude(["off"]).describe("The mode of every property that is not listed under properties."),
    properties: z.record(z.string(), gateModeSchema).describe('Modes by property id, "axe/<rule>" or "axe/*".'),
    bases: oneOrMany(basisSchema).describe("Only violations with one of these bases fail the run."),
    baseline: text.describe("The file of known and ignored findings."),
    history: text.describe("The file of recent runs, which ratchet reads."),
  })
  .partial();

export type Config = z.infer<typeof configSchema>;
