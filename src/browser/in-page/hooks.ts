import type { PageReport, PageRules } from "../guards/page-rules.ts";

/** What each part of the guard in the page's main world works with. */
export interface GuardState {
  /** `null`: no key has reached this document. `undefined`: the worker has not said yet. */
  rules: PageRules | null | undefined;
  report(report: PageReport): void;
  /** Runs once the worker has said whether there are rules. */
  whenTold(work: () => void): void;
}

const { apply } = Reflect;

/** Puts `around` in front of a built-in method, if the browser has it. A proxy keeps its name, length and native look. */
export function hook<Self>(
  owner: Self | undefined,
  name: string,
  around: (proceed: () => unknown, args: unknown[], self: Self) => unknown,
): void {
  const methods = owner as Record<string, unknown> | undefined;
  const original = methods?.[name];
  if (!methods || typeof original !== "function") return;
  methods[name] = new Proxy(original, {
    apply: (target, self, args) => around(() => apply(target, self, args), args, self),
  });
}

/** For interfaces that only some browsers, or only secure contexts, have. */
export const prototypeOf = (name: string): object | undefined => Reflect.get(globalThis, name)?.prototype;
