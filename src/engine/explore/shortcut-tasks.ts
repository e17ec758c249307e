/** Types the page's single-key shortcuts into its fields. Space is always typed, since no search for shortcuts can press it. */

import { SHORTCUTS } from "../../core/protocol/frontier.ts";
import type { Locator } from "../../core/trace/action.ts";
import { describe } from "../../core/trace/describe.ts";
import { layerOf } from "../../core/trace/layers.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import type { State } from "../../core/trace/state.ts";
import { closest } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { type Draft, Priority } from "./trial.ts";

const takesAnyText = ({ field, states, tabbable, fencedOut }: NodeFacts): boolean =>
  /^(text|search|url|email|textarea|rich)$/.test(field?.type ?? "") &&
  tabbable === true &&
  !states.readonly &&
  !fencedOut;

/** A handler tells fields apart by their kind, by the component round them, or by the layer that they are in. */
export const trialsOfFields = (state: State, nodes: NodeFacts[]): Draft[] =>
  nodes.filter(takesAnyText).flatMap((node): Draft[] => {
    const component = closest(state, node.id, ({ tag }) => tag.includes("-"));
    const kind = `${node.field?.type} ${component?.tag} ${layerOf(state, node.id)?.kind}`;
    const common = {
      priority: Priority.thorough,
      activity: `Typing the page's shortcuts in ${describe(node)}`,
      at: locatorOf(state, node),
    };
    return [
      { ...common, key: `Space in ${kind}`, script: { kind: "lead", action: { key: "Space" } } },
      { ...common, key: `shortcuts in ${kind}`, script: { kind: "shortcuts" }, spareOf: SHORTCUTS },
    ];
  });

export async function typeShortcuts(actor: Actor, at: Locator): Promise<void> {
  for (const key of actor.frontier.shortcuts ?? []) {
    if (actor.session.needsReload || !(await actor.goTo(at))) return;
    actor.session.beginTask();
    const judged = await actor.press(key);
    if (!judged || judged.faults.length > 0) return;
  }
}
