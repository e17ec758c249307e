/** A step as people read it. */

import type { ElementView, TimelineEntry } from "../../core/findings/evidence.ts";
import { surelyActs } from "../../core/model/effect.ts";
import type { Pending } from "../../core/properties/monitors.ts";
import { describeAction } from "../../core/trace/action.ts";
import { eventsOf } from "../../core/trace/change.ts";
import { describe, describeLayer, quote } from "../../core/trace/describe.ts";
import { labelOf } from "../../core/trace/locate.ts";
import type { NodeFacts, Rect } from "../../core/trace/node.ts";
import { speechOf } from "../../core/trace/speech.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { isExposed, nodeAt } from "../../core/trace/tree.ts";

/** A step that changes more is a re-render, and its first changes tell enough. */
const LISTED_CHANGES = 12;

export function viewOf(state: State, node: NodeFacts, rect?: Rect): ElementView {
  const states = { ...node.states, ...(isExposed(state, node.id) ? {} : { exposed: "false" }) };
  return { role: node.role, name: labelOf(node), states, rect };
}

export function focusView(state: State): ElementView | undefined {
  const node = focused(state);
  return node && viewOf(state, node, state.focus?.rect);
}

function changesOf({ before, after, altered, shown, hidden, opened, closed }: Transition): TimelineEntry["changes"] {
  const attributes = (
    state: State,
    { name, description, states, active }: NodeFacts,
  ): Record<string, string | undefined> => ({
    name,
    description,
    ...Object.fromEntries(Object.entries(states).map(([key, value]) => [`aria-${key}`, value])),
    "aria-activedescendant":
      active === undefined ? undefined : active === null ? "nothing that exists" : describe(nodeAt(state, active)),
  });
  const ofNodes = altered.slice(0, LISTED_CHANGES).flatMap((change) => {
    const [from, to] = [attributes(before, change.from), attributes(after, change.to)];
    return Object.keys({ ...from, ...to })
      .filter((attribute) => from[attribute] !== to[attribute])
      .map((attribute) => ({ element: describe(change.from), attribute, from: from[attribute], to: to[attribute] }));
  });
  const flip = (element: string, attribute: string, to: boolean): TimelineEntry["changes"][number] => ({
    element,
    attribute,
    from: String(!to),
    to: String(to),
  });
  const ofLayers = [
    ...opened.map((layer) => flip(describeLayer(layer), "open", true)),
    ...closed.map((layer) => flip(describeLayer(layer), "open", false)),
  ];
  const ofRegions = [...shown, ...hidden]
    .filter(({ text }) => text !== "")
    .map(({ type, text }) => flip(quote(text), "shown", type === "shown"));
  return [...ofNodes, ...ofLayers, ...(ofLayers.length > 0 ? [] : ofRegions)].slice(0, LISTED_CHANGES);
}

function choiceIn({ observation, before, after }: Transition): TimelineEntry["chosen"] {
  const edit = eventsOf(observation, "edit").find(({ chosen }) => chosen);
  const last = eventsOf(observation, "edit").findLast(({ node }) => node === edit?.node);
  const list = nodeAt(before, last?.node) ?? nodeAt(after, last?.node);
  return list && last?.chosen && { role: list.role, name: labelOf(list), options: last.chosen };
}

/** A click on a blank part of the page moves focus too. */
const clickActs = (step: Transition): boolean =>
  surelyActs(step) ||
  (eventsOf(step.observation, "restyle").length > 0 && step.before.focus?.node === step.after.focus?.node);

export function entryOf(
  step: Transition,
  index: number,
  atMs: number,
  pending: Pending[],
  findings: string[],
): TimelineEntry {
  return {
    index,
    atMs,
    action: describeAction(step.action),
    clicked:
      "pointer" in step.action && step.action.target
        ? { role: step.action.target.role, name: step.action.target.name }
        : undefined,
    acted: "pointer" in step.action ? clickActs(step) : undefined,
    chosen: choiceIn(step),
    focus: focusView(step.after),
    changes: changesOf(step),
    announcements: step.announcements.map(({ text }) => text),
    speech: speechOf(step),
    obligations: pending.map(({ property: owner, binding }) => ({
      property: owner.id,
      about: describe(owner.target(binding)),
    })),
    findings,
  };
}
