/** The keys that each role promises, as tasks. */

import { changesUrl } from "../../core/model/feedback.ts";
import { focusMoved, tabStops } from "../../core/model/focus.ts";
import { opensOrClosesLayer } from "../../core/model/layers.ts";
import { activationKeysOf } from "../../core/properties/control/activation-key-works.ts";
import { isRange } from "../../core/properties/control/range-arrows.ts";
import { axesOf, horizontalIn } from "../../core/trace/composite.ts";
import { describe } from "../../core/trace/describe.ts";
import { withoutNumbers } from "../../core/trace/hash.ts";
import { locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isField, isGrid, takesText } from "../../core/trace/roles.ts";
import { focused, type State } from "../../core/trace/state.ts";
import { closest, contains, nodeAt, subtree } from "../../core/trace/tree.ts";
import type { Actor } from "./actor.ts";
import { fieldsOf, fill, plausibleValue } from "./forms.ts";
import { walkAfterClosing } from "./layer-tasks.ts";
import { Priority, type Trial } from "./trial.ts";

type Script = [name: string, priority: number, run: (actor: Actor) => Promise<unknown>, fresh?: true];

/** Common letters and pairs, for lists that open only on a match. */
const OPENING_TEXTS = ["e", "a", "an", "er", "ter"];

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
    if (!step || state.via !== step || opensOrClosesLayer(step)) return;
    const now = nodeAt(state, node.id);
    const hasFlipped = (["expanded", "pressed", "checked"] as const).some(
      (name) => now?.states[name] !== node.states[name],
    );
    const isRenamed = now !== undefined && now.name !== node.name;
    // Full screen, or a page's imitation of it, moves the button and renames it.
    if (state.page.fullscreen || (isRenamed && state.focus?.rect.y !== step.before.focus?.rect.y)) {
      await actor.press("Escape");
      await actor.pressWhile(() => actor.state.page.fullscreen === true && actor.state.focus?.node === node.id, key);
      await walkAfterClosing(actor, tabStops(actor.state).length);
    } else if (hasFlipped && state.focus?.node === node.id && node.role !== "radio") await actor.press(key);
    else if (step.viewReplaced && changesUrl(step) && node.role === "link" && !actor.hasGoneBack) {
      actor.hasGoneBack = true;
      await actor.act({ back: true });
    }
  };

const opensList =
  (node: NodeFacts): Script[2] =>
  async (actor) => {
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
    await actor.press("Backspace");
    // A form of several fields is filled as a whole, from its button.
    const form = closest(actor.state, node.id, ({ tag }) => tag === "form");
    if (subtree(actor.state, form?.id).filter(isField).length > 1) return;
    actor.session.beginTask();
    await actor.act({ text: plausibleValue(node) });
    if (node.field?.type !== "textarea" && node.field?.type !== "rich")
      await actor.pressWhile(() => actor.state.focus?.node === node.id, "Enter");
  };

function formScripts(state: State, button: NodeFacts): Script[] {
  const fields = fieldsOf(state, button).map((field) => locatorOf(state, field));
  const at = locatorOf(state, button);
  const submit =
    (plausibly: boolean): Script[2] =>
    async (actor) => {
      await fill(actor, fields, plausibly);
      if (await actor.goTo(at)) await actor.press("Enter");
    };
  return fields.length === 0
    ? []
    : [
        ["a filled form", Priority.control, submit(true), true],
        ["a wrong form", Priority.thorough, submit(false), true],
      ];
}

function scriptsOf(state: State, node: NodeFacts): Script[] {
  const { role, states } = node;
  if (node.tag === "select") return [["arrows", Priority.control, keys("ArrowDown", "ArrowUp")]];
  if (node.radioGroup !== undefined)
    return node.tabbable ? [["arrows", Priority.control, keys("ArrowDown", "ArrowUp")]] : [];
  if (role === "combobox" && !(node.native && takesText(node) && !states.expanded))
    return [["its list", Priority.widget, opensList(node)]];
  if (isRange(node)) {
    return [
      [
        "arrows",
        Priority.widget,
        role === "spinbutton" ? keys("ArrowUp", "ArrowDown") : keys("ArrowRight", "ArrowLeft"),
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

/** `rank` counts the controls of its template that came before it. */
export function tasksOfControl(state: State, node: NodeFacts, rank: number): Trial[] {
  const at = locatorOf(state, node);
  return scriptsOf(state, node).flatMap(([name, priority, run, fresh], i) => {
    if (rank > 0 && i > 0 && !fresh) return [];
    const task: Trial = {
      key: `${name} on ${node.signature} ${withoutNumbers(at.name)} ${rank}`,
      priority: rank === 0 ? priority : Math.max(priority, rank < 3 ? Priority.more : Priority.thorough),
      activity: `Trying ${name} on ${describe(node)}`,
      at,
      fresh,
      exercises: true,
      async run(actor) {
        if (!fresh && !(await actor.goTo(at))) return false;
        // A script knows its control by an id, which a reload or a re-render since the survey has changed.
        const now = locate(actor.state, at);
        const current = now && scriptsOf(actor.state, now).find(([each]) => each === name)?.[2];
        return (current ?? run)(actor);
      },
    };
    return [task];
  });
}

/** Enters the widget where Tab would, and tries its arrows. */
export function tasksOfComposite(state: State, widget: NodeFacts): Trial[] {
  const entrance =
    subtree(state, widget.id).find(({ tabbable }) => tabbable) ??
    (contains(state, widget.id, state.focus?.node) ? focused(state) : undefined);
  if (!entrance) return [];
  const [[axis], across] = [axesOf(widget), horizontalIn(widget)];
  const arrows =
    isGrid(widget) || widget.role === "tree"
      ? [axis.forward, across.forward, across.forward, axis.forward, axis.backward, across.backward]
      : [axis.forward, axis.forward, axis.backward, axis.backward];
  const at = locatorOf(state, widget);
  const run = async (actor: Actor): Promise<void> => {
    const now = locate(actor.state, at);
    const isIn = (): boolean => contains(actor.state, locate(actor.state, at)?.id, actor.state.focus?.node);
    const stop = subtree(actor.state, now?.id).find(({ tabbable }) => tabbable);
    if (!isIn() && stop) await actor.goTo(locatorOf(actor.state, stop));
    await actor.pressWhile(isIn, ...arrows);
  };
  return [
    {
      key: `arrows in ${widget.signature}`,
      priority: Priority.widget,
      activity: `Trying arrows in ${describe(widget)}`,
      at,
      run,
    },
  ];
}

/** Enough to cross a toolbar, or a week of a calendar. */
const ROVING_ARROWS = 8;

/** Like controls of which only one is in the Tab order may be a roving group with no role. */
export function tasksOfRovingGroup(state: State, alike: NodeFacts[]): Trial[] {
  const stop = alike.find(({ tabbable }) => tabbable);
  if (!stop) return [];
  const at = locatorOf(state, stop);
  const run = async (actor: Actor): Promise<void> => {
    for (const key of ["ArrowRight", "ArrowDown"]) {
      if (!(await actor.goTo(at))) return;
      for (let i = 0; i < Math.min(alike.length, ROVING_ARROWS); i++) {
        const step = (await actor.press(key))?.step;
        if (!step || !focusMoved(step)) break;
      }
    }
  };
  return [
    { key: `roving ${stop.place}`, priority: Priority.now, activity: `Trying arrows on ${describe(stop)}`, at, run },
  ];
}
