/** The keys that each role promises, as trials. */

import { allowsSomeWrites } from "../../core/guard/write-policy.ts";
import { canGoBack, changesOutside } from "../../core/model/effect.ts";
import { tabStops } from "../../core/model/focus.ts";
import { opensOrClosesLayer } from "../../core/model/layers.ts";
import { mayFilter } from "../../core/model/results.ts";
import { endKeysOf } from "../../core/properties/composite/ends.ts";
import { activationKeysOf } from "../../core/properties/control/activation-key-works.ts";
import { isRange } from "../../core/properties/control/range-arrows.ts";
import type { Locator } from "../../core/trace/action.ts";
import { axesOf, horizontalIn } from "../../core/trace/composite.ts";
import { describe } from "../../core/trace/describe.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import { isPopup } from "../../core/trace/layers.ts";
import { locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isField, isGrid, takesText } from "../../core/trace/roles.ts";
import { focused, type State } from "../../core/trace/state.ts";
import { closest, contains, nodeAt, subtree } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { fieldsOf, fill, hasFieldToFill, plausibleValue } from "./forms.ts";
import { layerToExplore, walkAfterClosing } from "./layer-tasks.ts";
import { type Draft, mark, Priority } from "./trial.ts";
import { tabIntoCollapsed } from "./walks.ts";

type Script = [name: string, priority: number, run: (actor: Actor) => Promise<unknown>, fresh?: true];

/** Common letters and pairs, for lists that open only on a match. */
const OPENING_TEXTS = ["e", "a", "an", "er", "ter"];

/** One letter may leave every result of a filter in place, or be too few for it. With these after it, none is left. */
const NO_MATCH = "qz";

/** So many options of a `<select>` are chosen, at most. */
const CHOICES = 8;

const keys =
  (...list: string[]): Script[2] =>
  (actor) =>
    actor.pressWhile(() => !actor.session.needsReload, ...list);

/** Presses it, and then undoes or leaves what that did. */
const activate =
  (node: NodeFacts, key: string): Script[2] =>
  async (actor) => {
    const step = (await actor.press(key))?.step;
    const { state } = actor;
    if (!step || state.via !== step || opensOrClosesLayer(step) || actor.session.isPageSpent) return;
    const now = nodeAt(state, node.id);
    const hasFlipped = (["expanded", "pressed", "checked"] as const).some(
      (name) => now?.states[name] !== node.states[name],
    );
    const isRenamed = now !== undefined && now.name !== node.name;
    // Full screen, or a page's imitation of it, moves the button and renames it.
    const hasMoved = (state.focus?.node ?? node.id) === node.id && state.focus?.rect.y !== step.before.focus?.rect.y;
    if (state.page.fullscreen || (isRenamed && !actor.session.needsReload && hasMoved)) {
      await actor.press("Escape");
      await actor.pressWhile(() => actor.state.page.fullscreen === true && actor.state.focus?.node === node.id, key);
      await walkAfterClosing(actor, tabStops(actor.state).length);
    } else if (hasFlipped && state.focus?.node === node.id && node.role !== "radio") {
      if (!(await tabIntoCollapsed(actor, step, node))) return;
      const second = (await actor.press(key))?.step;
      if (second && !(await tabIntoCollapsed(actor, second, node))) return;
      // A script's own idea of the state may drift from the page's, which shows only in the second round.
      const isScripted = !node.native || node.role === "button";
      if (isScripted && node.tag !== "summary" && mark(actor.frontier, `second round ${node.place}`))
        await actor.pressWhile(() => actor.state.focus?.node === node.id && !actor.session.needsReload, key, key);
    } else if (step.viewReplaced && canGoBack(step) && node.role === "link" && mark(actor.frontier, "back"))
      await actor.act({ back: true });
  };

/** Where a choice changes the page, each of the next few may show other controls. */
const choosesInTurn =
  (node: NodeFacts): Script[2] =>
  async (actor) => {
    const isOnIt = (): boolean => actor.state.focus?.node === node.id && !actor.session.needsReload;
    const { settings } = actor.session.context;
    // Where a choice may be saved for real, the one ArrowUp must bring the user's own back.
    const most = allowsSomeWrites(settings) || settings.fromHere ? 1 : CHOICES;
    for (let i = 0, changes = true; i < most && changes && isOnIt(); i++) {
      const step = (await actor.press("ArrowDown"))?.step;
      const { shown = [], gained = [] } = step ? changesOutside(step, node) : {};
      changes = shown.length + gained.length > 0;
    }
    await actor.pressWhile(isOnIt, "ArrowUp");
  };

const opensList =
  (node: NodeFacts): Script[2] =>
  async (actor) => {
    // A list that opens on focus has its own trials. One that an earlier control left open says nothing of this one.
    const popup = layerToExplore(actor.state);
    const isItsOwn = popup && (actor.state.via?.opened.includes(popup) || popup.invoker?.node.id === node.id);
    if (isItsOwn && isPopup(popup)) return;
    const before = actor.state.layers.length;
    const isClosed = (): boolean =>
      actor.state.layers.length <= before && actor.state.focus?.node === node.id && !actor.session.needsReload;
    await actor.pressWhile(isClosed, "ArrowDown");
    if (!takesText(node)) return actor.pressWhile(isClosed, "Enter", "Space");
    for (const text of OPENING_TEXTS) {
      actor.session.beginTask();
      if (!isClosed() || !(await actor.act({ text }))) return;
      await actor.pressWhile(isClosed, ...[...text].map(() => "Backspace"));
    }
  };

const types =
  (node: NodeFacts): Script[2] =>
  async (actor) => {
    // One letter first: a plain field may turn out to suggest things.
    const layers = actor.state.layers.length;
    if (!(await actor.act({ text: "e" })) || actor.state.layers.length > layers) return;
    const form = closest(actor.state, node.id, ({ tag }) => tag === "form");
    const isSentByButton = subtree(actor.state, form?.id).some(({ submits }) => submits);
    const isInField = (): boolean => actor.state.focus?.node === node.id;
    if (mayFilter(node) && (node.field?.type === "search" || !isSentByButton) && isInField()) {
      await actor.act({ text: NO_MATCH });
      await actor.pressWhile(isInField, ...[...NO_MATCH].map(() => "Backspace"));
    }
    // A follow-up may have taken focus into the field's suggestions.
    const holder = focused(actor.state);
    if (!holder || !takesText(holder)) return;
    await actor.press("Backspace");
    // A form of several fields is filled as a whole, from its button.
    if (subtree(actor.state, form?.id).filter(isField).length > 1) return;
    actor.session.beginTask();
    await actor.act({ text: plausibleValue(node) });
    if (node.field?.type !== "textarea" && node.field?.type !== "rich")
      await actor.pressWhile(() => actor.state.focus?.node === node.id, "Enter");
  };

function formScripts(state: State, button: NodeFacts): Script[] {
  const fields = fieldsOf(state, button);
  const locators = fields.map((field) => locatorOf(state, field));
  const at = locatorOf(state, button);
  const submit =
    (plausibly: boolean): Script[2] =>
    async (actor) => {
      await fill(actor, locators, plausibly);
      if (await actor.goTo(at)) await actor.press("Enter");
    };
  const scripts: Script[] = [];
  if (hasFieldToFill(fields, true)) scripts.push(["a filled form", Priority.control, submit(true), true]);
  if (hasFieldToFill(fields, false)) scripts.push(["a wrong form", Priority.thorough, submit(false), true]);
  return scripts;
}

function scriptsOf(state: State, node: NodeFacts): Script[] {
  const { role, states } = node;
  if (node.tag === "select") return [["arrows", Priority.control, choosesInTurn(node)]];
  if (node.radioGroup !== undefined)
    return node.tabbable ? [["arrows", Priority.control, keys("ArrowDown", "ArrowUp")]] : [];
  if (role === "combobox" && !(node.native && takesText(node) && !states.expanded))
    return [["its list", Priority.widget, opensList(node)]];
  if (isRange(node)) {
    return [
      [
        "arrows",
        Priority.widget,
        role === "spinbutton" ? keys("ArrowUp", "ArrowDown") : keys("ArrowRight", "ArrowLeft", ...endKeysOf(node)),
      ],
    ];
  }
  if (takesText(node))
    return states.readonly ? [["Enter", Priority.control, keys("Enter")]] : [["typing", Priority.control, types(node)]];
  const [first, second] =
    role === "treeitem" || (role.endsWith("header") && states.sort) ? ["Enter"] : activationKeysOf(node);
  if (!first || node.field?.type === "file" || node.field?.type === "color") return [];
  const isWidget = states.expanded ?? states.haspopup ?? states.pressed ?? (role !== "link" && !node.native);
  const priority = isWidget || role === "button" || node.target !== undefined ? Priority.widget : Priority.control;
  const scripts: Script[] = [[first, priority, activate(node, first)]];
  // A plain native button gets Space from the browser. Widgets often handle it themselves.
  if (second && (node.tag !== "button" || role !== "button" || isWidget))
    scripts.push([second, Priority.more, activate(node, second)]);
  return role === "button" ? [...scripts, ...formScripts(state, node)] : scripts;
}

export const hasKeysToTry = (state: State, node: NodeFacts): boolean => scriptsOf(state, node).length > 0;

/** `rank` counts the controls of its template that came before it. */
export function trialsOfControl(state: State, node: NodeFacts, rank: number, template?: string): Draft[] {
  const at = locatorOf(state, node);
  return scriptsOf(state, node)
    .filter(([, , , fresh], i) => rank === 0 || i === 0 || fresh)
    .map(([name, priority, , fresh]) => ({
      key: `${name} on ${node.signature} ${withoutNumbers(at.name)} ${template} ${rank}`,
      priority: rank === 0 ? priority : Math.max(priority, rank < 3 ? Priority.more : Priority.thorough),
      activity: `Trying ${name} on ${describe(node)}`,
      script: { kind: "control", name },
      at,
      fresh,
    }));
}

/** A script that needs a `fresh` page goes to other controls first. */
export async function runOnControl(actor: Actor, at: Locator, name: string, fresh: boolean): Promise<unknown> {
  const before = locate(actor.state, at);
  if (!fresh && !(await actor.goTo(at))) return false;
  const node = locate(actor.state, at) ?? nodeAt(actor.state, before?.id);
  // The control's state may have changed since the survey, and its scripts with it.
  const scripts = node ? scriptsOf(actor.state, node) : [];
  const script = scripts.find(([each]) => each === name) ?? scripts[0];
  return script ? script[2](actor) : false;
}

const entranceOf = (state: State, widget: NodeFacts | undefined): NodeFacts | undefined =>
  subtree(state, widget?.id).find(({ tabbable }) => tabbable);

export function trialsOfComposite(state: State, widget: NodeFacts): Draft[] {
  if (!entranceOf(state, widget) && !contains(state, widget.id, state.focus?.node)) return [];
  return [
    {
      key: `arrows in ${widget.signature}`,
      priority: Priority.widget,
      activity: `Trying arrows in ${describe(widget)}`,
      script: { kind: "composite" },
      at: locatorOf(state, widget),
    },
  ];
}

/** Enters the widget where Tab would, and tries its arrows. */
export async function tryArrows(actor: Actor, at: Locator): Promise<void> {
  const widget = locate(actor.state, at);
  if (!widget) return;
  const [[axis], across] = [axesOf(widget), horizontalIn(widget)];
  const arrows =
    isGrid(widget) || widget.role === "tree"
      ? [axis.forward, across.forward, across.forward, axis.forward, axis.backward, across.backward]
      : [axis.forward, axis.forward, axis.backward, axis.backward];
  const isIn = (): boolean => contains(actor.state, locate(actor.state, at)?.id ?? widget.id, actor.state.focus?.node);
  const stop = entranceOf(actor.state, widget);
  if (!isIn() && stop) await actor.goTo(locatorOf(actor.state, stop));
  await actor.pressWhile(isIn, ...arrows, ...endKeysOf(widget));
}
