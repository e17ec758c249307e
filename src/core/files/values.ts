/** Values that are typed alike in the config and on the command line. */
import { z } from "zod";

const DURATION = /^\s*(\d+(?:\.\d+)?)\s*(ms|s|m|min|h|MS|S|M|MIN|H)\s*$/;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };
const DURATION_ADVICE = 'Expected a time with its unit, such as "30s" or "2m".';

/** "30s", as milliseconds. */
export const durationSchema = z
  .string(DURATION_ADVICE)
  .regex(DURATION, DURATION_ADVICE)
  .transform((text) => {
    const [, amount, unit = ""] = DURATION.exec(text) ?? [];
    return Number(amount) * (UNIT_MS[unit.toLowerCase()] ?? 0);
  })
  .refine((ms) => ms > 0, "Expected a time above zero.");

const VIEWPORT = /^\s*([1-9]\d{1,3})\s*[xX×]\s*([1-9]\d{1,3})\s*$/;
const VIEWPORT_ADVICE = 'Expected a width and height in pixels, such as "1280x800".';

export const viewportSchema = z
  .string(VIEWPORT_ADVICE)
  .regex(VIEWPORT, VIEWPORT_ADVICE)
  .transform((text) => {
    const [, width, height] = VIEWPORT.exec(text) ?? [];
    return { width: Number(width), height: Number(height) };
  });

/** So that what was not given cannot hide, in a spread, what was. */
export const withoutUndefined = <T extends object>(options: T): T =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as T;

/** One value or a list of them, as a list. */
export const oneOrMany = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.union([z.array(item), item.transform((value) => [value])]);
