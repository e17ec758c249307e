import type { StackFrame } from "../../core/protocol/clues.ts";

/** https://v8.dev/docs/stack-trace-api */
interface CallSite {
  getScriptNameOrSourceURL(): string | null | undefined;
  getLineNumber(): number | null;
  getColumnNumber(): number | null;
  getFunctionName(): string | null;
}

/** Enough to get through a framework's own frames. */
const DEPTH = 40;

function callSites(): CallSite[] {
  const own = { prepareStackTrace: (_: Error, sites: CallSite[]) => sites, stackTraceLimit: DEPTH };
  const saved = Object.keys(own).map((name) => [name, Reflect.get(Error, name)] as const);
  for (const [name, value] of Object.entries(own)) Reflect.set(Error, name, value);
  const sites: unknown = new Error().stack;
  for (const [name, value] of saved) Reflect.set(Error, name, value);
  return Array.isArray(sites) ? sites : [];
}

/**
 * The page's frames under a wrapped built-in, innermost first. Our other scripts in this world have no address or an
 * extension's, and what they call by themselves has an empty stack.
 */
export function callersOfWrapper(): StackFrame[] {
  const frames = callSites().map((site) => ({
    url: site.getScriptNameOrSourceURL() ?? "",
    line: site.getLineNumber() ?? 1,
    column: site.getColumnNumber() ?? 1,
    function: site.getFunctionName() ?? undefined,
  }));
  const callers = frames.filter(({ url }) => url !== frames[0]?.url);
  const isPages = ({ url }: StackFrame): boolean => url !== "" && !url.startsWith("chrome-extension:");
  return callers[0] && isPages(callers[0]) ? callers.filter(isPages) : [];
}
