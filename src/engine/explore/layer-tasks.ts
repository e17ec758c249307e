/** What is tried in each dialog and popup, each time from just after it has opened. */

import { tabStops } from "../../core/model/focus.ts";
import { isModal, isTooltip } from "../../core/model/layers.ts";
import { openListOf } from "../../core/model/lists.ts";
import { hasPseudonyms } from "../../core/privacy/pseudonyms.ts";
import type { Action, Locator } from "../../core/trace/action.ts";
import { describeLayer } from "../../core/trace/describe.ts";
import { hash, withoutNumbers } from "../../core/trace/hash.ts";
import { isInFront, isSameLayer, type OpenLayer } from "../../core/trace/layers.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { takesText } from "../../core/trace/roles.ts";
import { focused, type State } from "../../core/trace/state.ts";
import { subtree } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import { isWitnessAction } from "../session/witness.ts";
import type { Actor } from "./actor.ts";
import { mayType } from "./caution.ts";
import { type Draft, Priority } from "./trial.ts";
import { restartWalk, walk, walkBack } from "./walks.ts";

const STOPS_IN_LAYER = 80;
const STOPS_AFTER_CLOSING = 15;

/** Popups of one library look alike, as do the dialogs of one list, so the control that opened one is part of its key. */
export function layerKey({ facts, invoker, kind }: OpenLayer): string {
  if (kind !== "modal") return hash(`${kind} ${facts.place} ${invoker?.node.signature}`);
  if (!facts.name) return hash(`${facts.place} ${invoker?.node.signature} ${withoutNumbers(invoker?.node.name ?? "")}`);
  // In a repeated item, the signature leaves the name out.
  return hash(`${facts.signature} ${facts.signature === facts.place ? withoutNumbers(facts.name) : ""}`);
}

/** A veil has nothing in it to try. */
export const layerToExplore = (state: State): OpenLayer | undefined =>
  state.layers.findLast(({ kind }) => kind !== "tooltip" && kind !== "veil");

/** A trap that was left behind shows once Tab has gone round the stops that it holds. */
export const walkAfterClosing = (actor: Actor, stops: number): Promise<void> =>
  walk(actor, Math.min(stops + 2, STOPS_AFTER_CLOSING));

/** A letter that leaves several of the options, and drops some. */
function filterFor(options: NodeFacts[]): string {
  const names = options.flatMap(({ name }) => (hasPseudonyms(name) ? [] : name.toLowerCase()));
  const count = (letter: string): number => names.filter((name) => name.includes(letter)).length;
  const letters = [...new Set(names.join("").match(/\p{L}/gu))].filter((letter) => count(letter) < names.length);
  return letters.sort((a, b) => count(b) - count(a))[0] ?? "a";
}

type Script = [name: string, priority: number, run: (actor: Actor, isOpen: () => boolean) => Promise<unknown>];

const keys =
  (...list: string[]): Script[2] =>
  (actor, isOpen) =>
    actor.pressWhile(isOpen, ...list);

/** A tooltip or a list that opened with focus takes the first Escape, so the dialog gets a second. */
async function escapeDialog(actor: Actor, isOpen: () => boolean): Promise<void> {
  const closed = (await actor.pressWhile(isOpen, "Escape"))?.step.closed ?? [];
  if (closed.length > 0 && !closed.some(isModal)) await actor.pressWhile(isOpen, "Escape");
}

const MODAL_SCRIPTS: Script[] = [
  ["Escape", Priority.now, escapeDialog],
  [
    "Tab",
    Priority.now,
    async (actor, isOpen) => {
      const [stops, from] = [tabStops(actor.state).length, actor.session.trail.length];
      // Once Tab has left the dialog three times running, the rest of the page has nothing to add.
      const hasLeft = ({ step: { after } }: JudgedStep): boolean => !isInFront(after, after.focus?.node);
      await walk(
        actor,
        STOPS_IN_LAYER,
        () => actor.session.trail.slice(-3).every(hasLeft) && actor.session.trail.length > from + 3,
      );
      await escapeDialog(actor, isOpen);
      if (!isOpen()) await walkAfterClosing(actor, Math.min(stops, 3));
    },
  ],
  ["Shift+Tab", Priority.widget, (actor) => walkBack(actor, 3)],
];

const POPUP_SCRIPTS: Script[] = [
  ["arrows", Priority.now, keys("ArrowDown", "ArrowDown", "ArrowUp", "Escape")],
  ["Escape", Priority.widget, keys("Escape")],
  [
    "Tab",
    Priority.control,
    async (actor, isOpen) => {
      await restartWalk(actor);
      const stops = subtree(actor.state, layerToExplore(actor.state)?.wrapper).filter(
        ({ tabbable }) => tabbable,
      ).length;
      for (let i = 0; i <= Math.min(stops, STOPS_AFTER_CLOSING) && isOpen() && !actor.state.walk.ring; i++)
        await actor.press("Tab");
    },
  ],
];

const LIST_SCRIPTS: Script[] = [
  ["Enter", Priority.widget, keys("ArrowDown", "Enter")],
  [
    "typing",
    Priority.more,
    async (actor, isOpen) => {
      const [list, field] = [openListOf(actor.state), focused(actor.state)];
      if (!list || !field || !takesText(field) || !mayType(actor.session.context.settings)) return;
      await actor.press("ArrowDown");
      await actor.act({ text: filterFor(list.options) });
      await actor.pressWhile(isOpen, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Escape");
    },
  ],
];

function trialsOfTooltip(state: State, tooltip: OpenLayer): Draft[] {
  if (!tooltip.covers || !tooltip.invoker) return [];
  const [layer, action] = [layerKey(tooltip), state.via?.action];
  const opener = tooltip.openedBy === "key" && action && isWitnessAction(action) ? action : undefined;
  return [
    {
      key: `dismiss ${layer}`,
      priority: Priority.control,
      activity: "Dismissing a tooltip",
      script: { kind: "tooltip", layer, opener },
      at: locatorOf(state, tooltip.invoker.node),
    },
  ];
}

const isOpen = ({ state }: Actor, layer: string): boolean => state.layers.some((open) => layerKey(open) === layer);

export async function dismissTooltip(actor: Actor, at: Locator, layer: string, opener?: Action): Promise<void> {
  if (!(await actor.goTo(at))) return;
  if (opener && !isOpen(actor, layer)) await actor.act(opener);
  await actor.press("Escape");
}

const scriptsOf = (layer: OpenLayer): Script[] =>
  isModal(layer) ? MODAL_SCRIPTS : [...POPUP_SCRIPTS, ...LIST_SCRIPTS];

export function trialsOfLayer(state: State, layer: OpenLayer): Draft[] {
  if (isTooltip(layer)) return trialsOfTooltip(state, layer);
  if (layer.kind === "veil" || (layer.openedBy === "itself" && !isModal(layer))) return [];
  const key = layerKey(layer);
  return scriptsOf(layer)
    .filter((script) => !LIST_SCRIPTS.includes(script) || openListOf(state))
    .map(([name, priority]) => ({
      key: `${name} in ${key}`,
      priority,
      activity: `Trying ${name} in ${describeLayer(layer)}`,
      script: { kind: "layer", name },
      layer: key,
    }));
}

export async function runInLayer(actor: Actor, layer: string, name: string): Promise<void> {
  const top = layerToExplore(actor.state);
  const script = top && scriptsOf(top).find(([each]) => each === name);
  await script?.[2](
    actor,
    () => isOpen(actor, layer) || actor.state.layers.some((open) => top && isSameLayer(open, top)),
  );
}
