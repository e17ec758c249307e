/** Delivers one action to the page. */

import { nextHandle } from "../../core/model/drag.ts";
import { boxOfChoices } from "../../core/model/look-only.ts";
import type { Extent } from "../../core/protocol/observer-limits.ts";
import { type Action, aimOf, isArrow, isIdle, isTab, keyOf, probeOf } from "../../core/trace/action.ts";
import { isInside, isPopup, type OpenLayer } from "../../core/trace/layers.ts";
import { locate } from "../../core/trace/locate.ts";
import type { Observation } from "../../core/trace/observation.ts";
import { focused, type State } from "../../core/trace/state.ts";
import { idle } from "./idle.ts";
import { comparePixels, drag, type InputTarget, point, setFocus } from "./probes.ts";
import { redactor } from "./secret-effects.ts";
import type { Session } from "./session.ts";

/** It has stayed open while Tab went on, so the next Tab is no more likely to close it. */
function isLeftBehind(state: State, layer: OpenLayer): boolean {
  const { via, focus } = state;
  const isAtFocus = isInside(state, layer, focus?.node) || layer.invoker?.node.id === focus?.node;
  return !isAtFocus && via !== undefined && isTab(via.action) && !via.opened.includes(layer);
}

function reachOf(action: Action, state: State): Extent {
  const key = keyOf(action) ?? "";
  if (isTab(action))
    return state.layers.some((layer) => isPopup(layer) && !isLeftBehind(state, layer)) ? "near" : "step";
  if ("focus" in action || probeOf(action, "focus-pixels") || isArrow(action)) return "near";
  if ([...key].length === 1) return focused(state)?.field ? "page" : "near";
  return "page";
}

/** What the page makes of a secret is redacted as the secret is, in this run and in the later ones of its tab. */
async function type({ tab, link, secrets, context }: Session, text: string): Promise<void> {
  if (redactor(secrets)(text) !== text || [text, text.trim()].some((each) => context.secrets.texts.includes(each))) {
    await link.expectSecret(text, (form) => {
      if (secrets.includes(form)) return;
      secrets.push(form);
      context.secrets.remember(crypto.randomUUID(), [form]);
    });
  }
  await tab.type(text);
}

/** Resolves to what the quick settle saw. `secret` is what a `typed` action types. */
export async function perform(
  session: Session,
  action: Action,
  observe: (reach: Extent) => Promise<Observation>,
  secret?: string,
): Promise<Observation> {
  const { tab, link, camera, state } = session;
  const input: InputTarget = { tab, link, camera, state, observe: () => observe(reachOf(action, state)) };
  if ("condition" in action) return session.conditions.apply(action, input);
  const locator = "focus" in action ? action.focus : aimOf(action);
  const node = locator && locate(state, locator)?.id;
  if (node !== undefined) {
    if ("focus" in action) return setFocus(input, node);
    const kind = "probe" in action ? action.probe.kind : "click";
    if (kind === "drag") return drag(input, node, nextHandle(state, node));
    if (kind === "focus-pixels") return comparePixels(input, node);
    return point(input, node, kind, probeOf(action, "click") && boxOfChoices(state, node)?.id);
  }
  if (isIdle(action)) return idle(session, action, input.observe);
  if ("key" in action) await tab.press(action.key);
  if (keyOf(action) === "PageDown") await link.top?.call("finishScrolling");
  if ("text" in action) await type(session, action.text);
  if ("typed" in action) await type(session, secret ?? "a".repeat(action.typed));
  if ("back" in action) await tab.back();
  return input.observe();
}
