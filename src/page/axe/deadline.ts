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
const LAYOUT_RULES = ["link-in-text-block", "color-contrast"];
/** That cannot be cut short. It took four to six times as long as axe's own set-up, on a page of 12,000 elements. */
const LAYOUT_PER_SET_UP = 6;

/** Resolves to the result of the run, and the rules that it cut short. */
export type Timed = <R>(timeMs: number, run: () => Promise<R>) => Promise<{ result: R; cut: string[] }>;

export function keepTime(): Timed {
  const { rules } = (axe as unknown as { _audit: { rules: InnerRule[] } })._audit;
  const cut = new Set<string>();
  let clock: { began: number; deadline: number; setUpMs?: number; mapsLayout?: boolean };

  function isLate({ id }: InnerRule): boolean {
    const now = performance.now();
    clock.setUpMs ??= now - clock.began;
    if (LAYOUT_RULES.includes(id)) clock.mapsLayout ??= now + clock.setUpMs * LAYOUT_PER_SET_UP < clock.deadline;
    // The layout rules come last, so no other follows a refusal.
    const late = now > clock.deadline || clock.mapsLayout === false;
    if (late) cut.add(id);
    return late;
  }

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
    clock = { began: performance.now(), deadline: performance.now() + timeMs };
    return { result: await run(), cut: [...cut] };
  };
}
