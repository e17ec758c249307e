/**
 * axe-core cannot be interrupted, and takes many seconds on a large page. Each of its rules asks `matches` of every
 * element and then calls `runChecks` on it, so those are where time is kept. Neither is public: a test cuts a scan.
 */
import axe from "axe-core";

interface InnerRule {
  id: string;
  matches(...args: unknown[]): boolean;
  runChecks(type: string, node: unknown, options: unknown, context: unknown, ...callbacks: Callback[]): void;
}

type Callback = (result: unknown) => void;

/** They first map where every element of the document is, however small the part that is scanned. */
export const LAYOUT_RULES = ["link-in-text-block", "color-contrast"];

/** Resolves to the result of the run, and the rules that it cut short. */
export type Timed = <R>(timeMs: number, run: () => Promise<R>) => Promise<{ result: R; cut: string[] }>;

export function keepTime(): Timed {
  const { rules } = (axe as unknown as { _audit: { rules: InnerRule[] } })._audit;
  const cut = new Set<string>();
  let deadline = Infinity;
  const isLate = ({ id }: InnerRule): boolean => performance.now() > deadline && Boolean(cut.add(id));

  // Rules run in this order, and the slowest should not use up the time of all the others.
  rules.sort((a, b) => LAYOUT_RULES.indexOf(a.id) - LAYOUT_RULES.indexOf(b.id));
  for (const rule of rules) {
    const [matches, runChecks] = [rule.matches.bind(rule), rule.runChecks.bind(rule)];
    let skips = false;
    rule.matches = (...args) => !isLate(rule) && matches(...args);
    rule.runChecks = (type, node, options, context, ...callbacks) => {
      // An element's "any" checks come first. It gets all of its checks or none.
      if (type === "any") skips = isLate(rule);
      if (skips) callbacks[0]?.({ type, results: [] });
      else runChecks(type, node, options, context, ...callbacks);
    };
  }

  return async (timeMs, run) => {
    cut.clear();
    deadline = performance.now() + timeMs;
    return { result: await run(), cut: [...cut] };
  };
}
