import { identityOf, type Trial } from "../../core/protocol/frontier.ts";
import { type Action, type Locator, probeOf } from "../../core/trace/action.ts";
import type { Actor } from "./actor.ts";
import { runOnControl, tryArrows } from "./control-tasks.ts";
import { awaitTimers } from "./late-controls.ts";
import { dismissTooltip, runInLayer } from "./layer-tasks.ts";
import { pressPageKeys, scrollThrough } from "./page-tasks.ts";
import { tryBoxes, tryRovingArrows } from "./roving-tasks.ts";
import { pressRepeatedly } from "./series-tasks.ts";
import { typeShortcuts } from "./shortcut-tasks.ts";
import { walkThrough, walkToAndFro, walkView } from "./walks.ts";

/** Takes the action that a property asked for. What could not be clicked is listed among the skipped controls. */
async function followLead(actor: Actor, at: Locator | undefined, action: Action): Promise<void> {
  if (at && !("probe" in action) && !(await actor.goTo(at))) return;
  const judged = await actor.act(action);
  const target = probeOf(action, "click")?.target;
  if (!target || !judged || judged.step.observation.probe) return;
  const fate = { reason: "it is covered, or has no point that is safe to click" };
  actor.frontier.controls[identityOf(target)] ??= { role: target.role, name: target.name, fate };
}

/** Presses a trial's keys, with its element or layer at hand. Resolves to false if focus could not get to a control. */
export async function runScript(actor: Actor, { script, at, layer, fresh }: Trial): Promise<unknown> {
  if (script.kind === "walk") return walkView(actor, script.view, script.stops);
  if (script.kind === "walk-back") return walkToAndFro(actor);
  if (script.kind === "arrival") return awaitTimers(actor.session, script.of);
  if (script.kind === "page-keys") return pressPageKeys(actor, at, script.keys);
  if (script.kind === "scroll") return scrollThrough(actor, at);
  if (script.kind === "lead") return followLead(actor, at, script.action);
  if (script.kind === "layer") return layer && runInLayer(actor, layer, script.name);
  if (!at) return false;
  if (script.kind === "control") return runOnControl(actor, at, script.name, fresh === true);
  if (script.kind === "composite") return tryArrows(actor, at);
  if (script.kind === "shortcuts") return typeShortcuts(actor, at);
  if (script.kind === "repeat") return pressRepeatedly(actor, at);
  if (script.kind === "roving") return tryRovingArrows(actor, at, script.stops);
  if (script.kind === "boxes") return tryBoxes(actor, at);
  if (script.kind === "walk-through") return walkThrough(actor, at, script.stops);
  return script.kind === "tooltip" && dismissTooltip(actor, at, script.layer, script.opener);
}
