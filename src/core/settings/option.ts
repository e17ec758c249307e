/** One `Option` gives the API's type and its check, the config's key, and the command line's flag. */
import { z } from "zod";
import { oneOrMany } from "../files/values.ts";

export interface Option {
  /** The value in the API. Only this has a default, so that a flag, the config and the default can be told apart. */
  value: z.ZodType;
  /** How a config file writes the value. */
  written?: z.ZodType;
  /** Reads one argument of the flag. Without it, the text is the value. */
  typed?: z.ZodType;
  /** The flag gives a list: by being repeated, or also with commas. */
  list?: "repeated" | "listed";
  /** Shown by `--help` and in the config's JSON Schema. */
  help?: string;
  /** A config file may set it: under the option's name, or under this key. */
  config?: true | string;
  /** As Commander writes it, such as `--ready <selector>` or `--no-axe`. */
  flag?: string;
  /** The flag's set, which decides its heading and the commands that take it. The default is "page". */
  group?: "search" | "page" | "safety" | "gate" | "update";
  /** The flag adds to the config's list instead of replacing it. */
  adds?: true;
  /** It names a file that the run reads, or a page (a URL or a file). In a config it is relative to the config. */
  names?: "file" | "page";
}

export type OptionTable = Record<string, Option>;

/** What a caller of the API may give. */
export type OptionsOf<T extends OptionTable> = { [K in keyof T]?: z.input<T[K]["value"]> };

export const schemaOf = <T extends OptionTable>(table: T) =>
  z.object(
    Object.fromEntries(Object.entries(table).map(([name, { value }]) => [name, value])) as {
      [K in keyof T]: T[K]["value"];
    },
  );

// The kinds of value. Spread one into an option.

const writtenText = z.string().trim().min(1, "This is empty.");

export const text = { value: z.string().optional(), written: writtenText };

export const texts = {
  value: z.array(z.string()).default([]),
  written: oneOrMany(writtenText),
  list: "repeated",
} as const;

export const onOff = (initial: boolean) => ({ value: z.boolean().default(initial), written: z.boolean() });

export function wholeNumber(least?: number) {
  const written = least === undefined ? z.int() : z.int().min(least);
  const typed = z
    .string()
    .refine(
      (digits) => /^\s*-?\d+\s*$/.test(digits) && written.safeParse(Number(digits)).success,
      `Expected a whole number${least === undefined ? "" : `, ${least} or more`}.`,
    )
    .transform(Number);
  return { value: written.optional(), written, typed };
}

export function oneOf<const T extends readonly string[]>(words: T) {
  const written = z.enum(words);
  const known = z.enum(words, `Expected ${words.slice(0, -1).join(", ")} or ${words.at(-1)}.`);
  return { value: written.optional(), written, typed: z.string().toLowerCase().pipe(known) };
}
