/** A schema's complaints, in words for the person who wrote the file. */
import { z } from "zod";
import { describeUnknown } from "./spelling.ts";

export interface Problem {
  path: readonly PropertyKey[];
  message: string;
}

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
};

function describeValue(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  return typeof value === "object" ? "a set of keys and values" : JSON.stringify(value);
}

function wording(issue: z.core.$ZodRawIssue, isYaml: boolean): string | undefined {
  if (issue.code === "unrecognized_keys") {
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return issue.keys.map((key) => describeUnknown("key", key, known)).join("\n");
  }
  if (issue.input === undefined) return "This is missing.";
  if (issue.input === null) {
    return `This has no value.${isYaml ? ' In YAML, put quotes round a value that begins with "#".' : ""}`;
  }
  if (issue.code === "invalid_value") return describeUnknown("value", String(issue.input), issue.values.map(String));
  if (issue.code === "invalid_type") {
    return `Expected ${TYPES[issue.expected] ?? issue.expected}, not ${describeValue(issue.input)}.`;
  }
  return undefined;
}

/** Of a union's branches, the one that the writer meant is the one that is least wrong. */
function wrongness(issues: readonly z.core.$ZodIssue[]): number {
  const weight = (issue: z.core.$ZodIssue): number => {
    if (issue.code === "unrecognized_keys") return 2 * issue.keys.length;
    return issue.code === "invalid_type" && issue.path.length === 0 ? 100 : 1;
  };
  return issues.reduce((sum, issue) => sum + weight(issue), 0);
}

function problemsOf(issue: z.core.$ZodIssue, parent: readonly PropertyKey[]): Problem[] {
  const path = [...parent, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    const messages = issue.message.split("\n");
    return issue.keys.map((key, index) => ({ path: [...path, key], message: messages[index] ?? issue.message }));
  }
  const meant = issue.code === "invalid_union" && issue.errors.toSorted((a, b) => wrongness(a) - wrongness(b))[0];
  if (meant) return meant.flatMap((inner) => problemsOf(inner, path));
  const key = path.findLast((part) => typeof part === "string");
  return [{ path, message: `${key ? `${key}: ` : ""}${issue.message.replace(/(?<![.?])$/, ".")}` }];
}

export function describeIssues<T>(
  schema: z.ZodType<T>,
  data: unknown,
  isYaml: boolean,
): { value: T } | { problems: Problem[] } {
  const parsed = schema.safeParse(data, { error: (issue) => wording(issue, isYaml) });
  if (parsed.success) return { value: parsed.data };
  return { problems: parsed.error.issues.flatMap((issue) => problemsOf(issue, [])) };
}
