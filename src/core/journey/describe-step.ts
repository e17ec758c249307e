import { quote } from "../trace/describe.ts";
import { describeControl } from "./control.ts";
import type { JourneyStep } from "./format.ts";

/** It never tells what is typed, which may be a password. */
export function describeJourneyStep(step: JourneyStep): string {
  const { goTo, activate, type, into, choose, from, press, next, say, reply, hear, readTogether, finish } = step;
  if (goTo) return `go to ${describeControl(goTo)}`;
  if (activate) return `activate ${describeControl(activate)}`;
  if (type) return into ? `type into ${describeControl(into)}` : "type";
  if (choose) return `choose ${[choose].flat().map(quote).join(", ")}${from ? ` from ${describeControl(from)}` : ""}`;
  if (press) return `press ${press.join(" ")}`;
  if (next) return `go to the next ${next}`;
  if (say) return `say ${quote(say)}`;
  if (reply) return `get a reply with ${reply.map(quote).join(", ")}`;
  if (hear) return `hear ${hear.map(quote).join(", ")}`;
  if (readTogether) return `read together ${readTogether.map(quote).join(", ")}`;
  return finish ? `finish with ${quote(finish)}` : "explore from here";
}
