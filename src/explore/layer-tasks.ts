/** What is tried in each dialog and popup, each from the moment that it has opened. */

import { tabStops } from "../properties/words/focus.ts";
import { isModal, isTooltip } from "../properties/words/layers.ts";
import { openListOf } from "../properties/words/lists.ts";
import { describeLayer } from "../trace/describe.ts";
import type { OpenLayer } from "../trace/layers.ts";
import { locatorOf } from "../trace/locate.ts";
import type { NodeFacts } from "../trace/node.ts";
import { takesText } from "../trace/roles.ts";
import { focused, type State } from "../trace/state.ts";
import { subtree } from "../trace/tree.ts";
import { mayType } from "./caution.ts";
import type { Hand } from "./hand.ts";
import { Priority, type Task } from "./task.ts";
import { restartWalk, walk, walkBack } from "./walks.ts";

const STOPS_IN_LAYER = 80;
const STOPS_AFTER_CLOSING = 15;

/** Popups of one library look alike, so the control that opened one is part of what it is. */
export const layerKey = ({ facts, invoker, kind }: OpenLayer): string =>
  kind === "modal" && facts.name
    ? `modal ${facts.signature}`
    : `${kind} ${facts.place} ${invoker?.node.signature ?? ""}`;

/** A veil has nothing in it to try. */
export const layerToExplore = (state: State): OpenLayer | undefined =>
  state.layers.findLast(({ kind }) => kind !== "tooltip" && kind !== "veil");

/** A trap that was left behind shows once Tab has gone round the stops that it holds. */
export const walkAfterClosing = (hand: Hand, stops: number): Promise<void> =>
  walk(hand, Math.min(stops + 2, STOPS_AFTER_CLOSING));

/** A letter that leaves several of the options, and drops some. */
function filterFor(options: NodeFacts[]): string {
  const names = options.map(({ name }) => name.toLowerCase());
  const count = (letter: string): number => names.filter((name) => name.includes(letter)).length;
  const letters = [...new Set(names.join("").match(/\p{L}/gu))].filter((letter) => count(letter) < names.length);
  return letters.sort((a, b) => count(b) - count(a))[0] ?? "a";
}

type Script = [name: string, priority: number, run: (hand: Hand, isOpen: () => boolean) => Promise<unknown>];

const keys =
  (...list: string[]): Script[2] =>
  (hand, isOpen) =>
    hand.pressWhile(isOpen, ...list);

const MODAL_SCRIPTS: Script[] = [
  ["Escape", Priority.now, keys("Escape")],
  [
    "Tab",
    Priority.now,
    async (hand, isOpen) => {
      const stops = tabStops(hand.state).length;
      await walk(hand, STOPS_IN_LAYER);
      await hand.pressWhile(isOpen, "Escape");
      if (!isOpen()) await walkAfterClosing(hand, Math.min(stops, 3));
    },
  ],
  ["Shift+Tab", Priority.widget, (hand) => walkBack(hand, 3)],
];

const POPUP_SCRIPTS: Script[] = [
  ["arrows", Priority.now, keys("ArrowDown", "ArrowDown", "ArrowUp", "Escape")],
  ["Escape", Priority.widget, keys("Escape")],
  [
    "Tab",
    Priority.control,
    async (hand, isOpen) => {
      await restartWalk(hand);
      const stops = subtree(hand.state, layerToExplore(hand.state)?.wrapper).filter(({ tabbable }) => tabbable).length;
      for (let i = 0; i <= Math.min(stops, STOPS_AFTER_CLOSING) && isOpen() && !hand.state.walk.ring; i++)
        await hand.press("Tab");
    },
  ],
];

const LIST_SCRIPTS: Script[] = [
  ["Enter", Priority.widget, keys("ArrowDown", "Enter")],
  [
    "typing",
    Priority.more,
    async (hand, isOpen) => {
      const [list, field] = [openListOf(hand.state), focused(hand.state)];
      if (!list || !field || !takesText(field) || !mayType(hand.session.context.settings)) return;
      await hand.press("ArrowDown");
      await hand.act({ text: filterFor(list.options) });
      await hand.pressWhile(isOpen, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Escape");
    },
  ],
];

function tasksOfTooltip(state: State, tooltip: OpenLayer): Task[] {
  if (!tooltip.covers || !tooltip.invoker) return [];
  const [key, at] = [layerKey(tooltip), locatorOf(state, tooltip.invoker.node)];
  const opener = tooltip.openedBy === "key" ? state.via?.action : undefined;
  const run = async (hand: Hand): Promise<void> => {
    if (!(await hand.goTo(at))) return;
    if (opener && !hand.state.layers.some((open) => layerKey(open) === key)) await hand.act(opener);
    await hand.press("Escape");
  };
  return [{ key: `dismiss ${key}`, priority: Priority.control, activity: "Dismissing a tooltip", at, run }];
}

export function tasksOfLayer(state: State, layer: OpenLayer): Task[] {
  if (isTooltip(layer)) return tasksOfTooltip(state, layer);
  if (layer.kind === "veil" || (layer.openedBy === "itself" && !isModal(layer))) return [];
  const scripts = isModal(layer) ? MODAL_SCRIPTS : [...POPUP_SCRIPTS, ...(openListOf(state) ? LIST_SCRIPTS : [])];
  const key = layerKey(layer);
  return scripts.map(([name, priority, run]) => ({
    key: `${name} in ${key}`,
    priority,
    activity: `Trying ${name} in ${describeLayer(layer)}`,
    layer: key,
    run: (hand) => run(hand, () => hand.state.layers.some((open) => layerKey(open) === key)),
  }));
}
