import { PAGE_GUARD_KEY, type PageGuard } from "../../core/guard/page-rules.ts";
import type { GuardState } from "./guard-state.ts";
import { holdNavigation } from "./hold-navigation.ts";
import { holdSystemCalls } from "./hold-system-calls.ts";
import { holdWindows } from "./hold-windows.ts";
import { holdWrites } from "./hold-writes.ts";

/** The worker speaks within milliseconds. If it has not by now, its run ended as this document began. */
const RULES_WAIT_MS = 5_000;

function createGuard(): PageGuard {
  const { stringify } = JSON;
  let send: ((payload: string) => void) | undefined;
  const untold: (() => void)[] = [];
  const state: GuardState = {
    rules: undefined,
    report: (report) => send?.(stringify(report)),
    whenTold(work) {
      if (state.rules !== undefined) return work();
      if (untold.push(work) === 1) setTimeout(() => guard.setRules(state.rules ?? null), RULES_WAIT_MS);
    },
  };
  const guard: PageGuard = {
    setRules(rules) {
      state.rules = rules;
      for (const work of untold.splice(0)) work();
    },
    reportTo(binding) {
      send = binding;
    },
  };
  for (const install of [holdWrites, holdNavigation, holdWindows, holdSystemCalls]) install(state);
  return guard;
}

/** Runs in the main world of each frame. */
export function installPageGuard(binding: (payload: string) => void): void {
  if (!Object.hasOwn(globalThis, PAGE_GUARD_KEY))
    Object.defineProperty(globalThis, PAGE_GUARD_KEY, { value: Object.freeze(createGuard()) });
  (Reflect.get(globalThis, PAGE_GUARD_KEY) as PageGuard).reportTo(binding);
}
