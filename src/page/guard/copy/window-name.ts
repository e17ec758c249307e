/** The tab's name outlasts a reload, and some pages keep their state in it. */
import { interceptGetter, interceptSetter } from "../../hook/intercept.ts";
import type { GuardState } from "../guard-state.ts";

export function copyWindowName(guard: GuardState): void {
  if (window !== window.top) return;
  let aside: string | undefined;
  interceptGetter(globalThis, "name", (proceed) => aside ?? proceed());
  interceptSetter(globalThis, "name", (proceed, [name]) => {
    aside = guard.isolates ? String(name) : undefined;
    return aside ?? proceed();
  });
}
