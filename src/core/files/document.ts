/** Reads a YAML or JSON file that a person wrote. Every error has its line. */
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit, type YAMLError } from "yaml";
import type { z } from "zod";
import { describeIssues, type Problem } from "./problems.ts";
import { decodeText, InputError, refuseNewer } from "./stored.ts";

export interface ReadDocument<T> {
  value: T;
  /** The line of the key or list item at `path`, or of the nearest thing around it. */
  lineOf(path: readonly PropertyKey[]): number;
  /** Throws an `InputError` if there are any: for what a schema cannot check. */
  refuse(problems: readonly Problem[]): void;
}

export interface DocumentOptions<T> {
  /** The file as the user knows it. One that ends in `.json` is read as JSON. */
  name: string;
  /** Build it from `z.strictObject`, so that an unknown key is refused with the nearest known one. */
  schema: z.ZodType<T>;
  /** The newest `formatVersion` that can be read. */
  version?: number;
  maxMegabytes?: number;
}

/** The parser reads about a megabyte a second, and no person writes or reviews more than this. */
const MAX_MEGABYTES = 8;

/** After one slip, the later problems are mostly its echoes. */
const MAX_PROBLEMS = 10;

/** Where the parser's own words would not tell a person what to change. */
const SYNTAX_ADVICE: Record<string, string> = {
  DUPLICATE_KEY: "This key is given twice.",
  MULTIPLE_DOCS: "The file holds more than one document.",
  TAB_AS_INDENT: "YAML is indented with spaces, not tabs.",
  MULTILINE_IMPLICIT_KEY: 'Expected "key: value", with a space after the colon.',
  TAG_RESOLVE_FAILED: "This is neither a number nor true or false, so it needs double quotes round it.",
};

/** What comes along when text is pasted from a web page, a chat or a word processor. */
const PASTED: [line: RegExp, advice: string][] = [
  [/^\s*```/, "Remove the lines of backticks, which are Markdown."],
  [/(^|\s)\/[/*]/, 'JSON has no comments, and those of YAML begin with "#".'],
  [/\u00a0/, "This line has a no-break space. Type an ordinary one."],
  [/[“”]/, "This line has curly quotes. Type straight ones."],
  [/[[{][^"']*\s#\S/, 'In YAML, " #" begins a comment. Put quotes round a value that has one.'],
];

function adviceOn({ code, message }: YAMLError, line: string): string {
  return PASTED.find(([pattern]) => pattern.test(line))?.[1] ?? SYNTAX_ADVICE[code] ?? `${message}.`;
}

function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}

/**
 * In YAML, " #" begins a comment, so `main #chat` reads as `main`. Finds a value that would be as valid with what was
 * cut from it. A comment that begins with "# " is taken as meant.
 */
function findCutValue(
  document: Document,
  text: string,
  schema: z.ZodType,
): { offset: number; whole: string } | undefined {
  let cut: ReturnType<typeof findCutValue>;
  visit(document, {
    Scalar(key, node) {
      const { value, range } = node;
      if (key === "key" || node.type !== "PLAIN" || typeof value !== "string" || !range) return undefined;
      const rest = /^[ \t]+#[^\s#].*?(?=\s+# |\s*$)/.exec(text.slice(range[1]).split("\n", 1).join())?.[0];
      if (!rest) return undefined;
      node.value = value + rest;
      if (schema.safeParse(document.toJS()).success) cut = { offset: range[1], whole: value + rest };
      node.value = value;
      return cut && visit.BREAK;
    },
  });
  return cut;
}

export function readDocument<T>(input: Uint8Array | string, options: DocumentOptions<T>): ReadDocument<T> {
  const { name, schema, version, maxMegabytes = MAX_MEGABYTES } = options;
  if (input.length > maxMegabytes * 2 ** 20) throw new InputError(`${name} is larger than ${maxMegabytes} MB.`);
  const text = decodeText(input, name).replace(/\r\n?/g, "\n");
  const conflict = /^<{7} /m.exec(text);
  const isYaml = !/\.json$/i.test(name);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    schema: isYaml ? "core" : "json",
  });
  const at = (offset: number): string => `${name}:${lineCounter.linePos(offset).line}`;
  if (conflict) throw new InputError(`${at(conflict.index)}: A merge conflict has not been resolved.`);
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const line = text.split("\n")[lineCounter.linePos(error.pos[0]).line - 1] ?? "";
    throw new InputError(`${at(error.pos[0])}: ${adviceOn(error, line)}`);
  }

  const lineOf = (path: readonly PropertyKey[]): number => lineCounter.linePos(offsetOf(document, path)).line;
  function failure(problems: readonly Problem[]): InputError {
    const lines = problems.map(({ path, message }) => ({ line: lineOf(path), message }));
    const first = lines.sort((a, b) => a.line - b.line).slice(0, MAX_PROBLEMS);
    return new InputError(first.map(({ line, message }) => `${name}:${line}: ${message}`).join("\n"));
  }

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (cause) {
    throw new InputError(`${name}: ${(cause as Error).message}. Put quotes round a value that begins with "*".`, {
      cause,
    });
  }
  if (version !== undefined) refuseNewer(data, name, version);
  const parsed = describeIssues(schema, data, isYaml);
  if ("problems" in parsed) throw text.trim() ? failure(parsed.problems) : new InputError(`${name} is empty.`);
  const cut = findCutValue(document, text, schema);
  if (cut) {
    throw new InputError(
      `${at(cut.offset)}: In YAML, " #" begins a comment, so this value would be cut there. Write ${JSON.stringify(cut.whole)} in quotes or, if it is a comment, put a space after the "#".`,
    );
  }
  return {
    value: parsed.value,
    lineOf,
    refuse(problems) {
      if (problems.length > 0) throw failure(problems);
    },
  };
}
