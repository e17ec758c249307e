import { isTab } from "../trace/action.ts";
import type { Finding } from "./finding.ts";

/** For files that people read. A replay checks focus only at the trigger, and where a key does more than move it. */
export function shortRoute({ witness, route, trigger = witness.length - 1 }: Finding): Finding["route"] {
  return route && witness.map((action, index) => (isTab(action) && index !== trigger ? null : (route[index] ?? null)));
}
