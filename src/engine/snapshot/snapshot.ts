/** Takes a keyboard snapshot: the Tab order, and what the keys of each kind of control do. */

import type { KeyboardSnapshot } from "../../core/findings/result.ts";
import { surelyActs } from "../../core/model/effect.ts";
import { isModal, isTooltip } from "../../core/model/layers.ts";
import { activationKeysOf } from "../../core/properties/control/activation-key-works.ts";
import { isRange } from "../../core/properties/control/range-arrows.ts";
import { properties } from "../../core/properties/index.ts";
import { withPatterns } from "../../core/report/keyboard-snapshot.ts";
import { isTab } from "../../core/trace/action.ts";
import { axesOf, compositeOf } from "../../core/trace/composite.ts";
import { describe } from "../../core/trace/describe.ts";
import { isInside, isSameLayer, type OpenLayer } from "../../core/trace/layers.ts";
import { labelOf, locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { hasInnerStops } from "../../core/trace/roles.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { allNodes, isDisabled, nodeAt } from "../../core/trace/tree.ts";
import type { RunContext } from "../driver/context.ts";
import type { Driver } from "../driver/driver.ts";
import { RunEnd } from "../driver/run-end.ts";
import { Actor } from "../explore/actor.ts";
import { isAllowed } from "../explore/caution.ts";
import { MOST_STOPS } from "../explore/reach.ts";
import { followScope } from "../session/arrival.ts";
import type { Policy } from "../session/policy.ts";
import { Session } from "../session/session.ts";
import { effectWords, focusWords, itemInFocus } from "./wording.ts";

type Presses = KeyboardSnapshot["controls"][number]["presses"];

const POLICY: Policy = { mode: "check", navigation: "hold" };
/** So many of a dialog's Tab stops are listed. */
const STOPS_OF_DIALOG = 30;

/** Waits for all that the key set off. */
async function press(session: Session, key: string): Promise<Transition> {
  const patient = ({ action, observation }: Transition): boolean => !isTab(action) || observation.pending === true;
  return (await session.press(key, { patient })).step;
}

/** The parts of a date field are stops of their own, which the page cannot see. */
function staysInside({ before, after, prevented }: Transition): boolean {
  const node = focused(after);
  return node !== undefined && node.id === before.focus?.node && hasInnerStops(node) && !prevented;
}

/** The Tabs of one lap from the top of the page, wherever focus is now. In a trap, the last is where Tab came round. */
async function lap(session: Session): Promise<{ tabs: Transition[]; isClosed: boolean }> {
  let isFromTop = session.canReload && session.state.walk.edgeAt === 0;
  let tabs: Transition[] = [];
  const met = new Set<NodeId>();
  for (let keys = 0; keys < MOST_STOPS; keys++) {
    const step = await press(session, "Tab");
    const focus = step.after.focus?.node;
    if (step.pastEdge) {
      if (isFromTop) return { tabs, isClosed: false };
      [isFromTop, tabs] = [true, []];
      met.clear();
    } else if (staysInside(step)) continue;
    if (focus === undefined) continue;
    tabs.push(step);
    if (met.has(focus)) return { tabs, isClosed: true };
    met.add(focus);
  }
  throw new RunEnd("error", `The page has more than ${MOST_STOPS} Tab stops.`);
}

function keysOf(state: State, node: NodeFacts): string[] {
  const { role, tag, field, states } = node;
  if (isDisabled(state, node.id) || field?.type === "file" || field?.type === "color") return [];
  if (tag === "select" || role === "combobox" || node.radioGroup !== undefined) return ["ArrowDown"];
  if (isRange(node)) return [role === "spinbutton" ? "ArrowUp" : "ArrowRight"];
  const widget = compositeOf(state, node.id);
  const arrows = widget ? axesOf(widget).map(({ forward }) => forward) : [];
  // A plain native button gets Space from the browser. Widgets often handle it themselves.
  const isPlain = tag === "button" && role === "button" && Object.keys(states).length === 0;
  return [...arrows, ...(isPlain ? ["Enter"] : activationKeysOf(node))];
}

/** Links in one place differ only in where they lead. Other controls are alike if one template made them. */
const kindOf = (node: NodeFacts): string =>
  `${node.role === "link" ? node.place : node.signature} ${Object.keys(node.states)} ${node.target !== undefined}`;

/** The node of an earlier state in a later one, where a date or an id in its name may have moved on. */
function findAgain(earlier: State, node: NodeFacts, later: State): NodeFacts | undefined {
  const name = withPatterns(labelOf(node));
  const alikeIn = (state: State): NodeFacts[] =>
    allNodes(state).filter((each) => each.place === node.place && withPatterns(labelOf(each)) === name);
  return alikeIn(later)[alikeIn(earlier).indexOf(node)] ?? locate(later, locatorOf(earlier, node));
}

/** What a later key could depend on. A page may take no more keys while it waits for a held write. */
const outlineOf = ({ state, context }: Session): string =>
  JSON.stringify([
    state.page.url,
    context.result.blocked,
    allNodes(state).map(({ place, name, states, tabbable, hides, unseen, field }) => [
      [place, withPatterns(name), states, tabbable, hides, unseen],
      [field?.filled, field?.value],
    ]),
  ]);

class Trials {
  readonly #start: State;
  readonly #session: Session;
  readonly #actor: Actor;
  #presses: Presses = [];
  /** The page as it last loaded, for as long as every key since has done nothing or has been undone. */
  #pristine: string | undefined;

  constructor(session: Session, start: State) {
    this.#start = start;
    this.#session = session;
    this.#actor = new Actor(session);
  }

  /** Each key is pressed on the page as it loads, where it can be reloaded. A load takes most of the time. */
  async run(node: NodeFacts, keys: string[]): Promise<Presses> {
    this.#presses = [];
    for (const key of keys) {
      const hindrance = await this.#getTo(node, key);
      if (hindrance) this.#presses.push({ key, depth: 0, lines: [`not pressed: ${hindrance}`] });
      else await this.#try(key);
    }
    return this.#presses;
  }

  /** Resolves to why the key cannot be pressed, if it cannot. */
  async #getTo(node: NodeFacts, key: string): Promise<string | undefined> {
    const session = this.#session;
    if (session.canReload && (session.needsReload || this.#pristine !== outlineOf(session))) {
      await session.load(session.policy);
      this.#pristine = outlineOf(session);
    }
    const found = findAgain(this.#start, node, session.state);
    if (!found) {
      if (!session.canReload) return "the keys above removed it";
      const advice = "Leave out what changes with --exclude, or wait for it with --ready.";
      throw new RunEnd(
        "error",
        `The page differs from load to load: ${node.role} "${labelOf(node)}" has gone. ${advice}`,
      );
    }
    session.beginTask();
    if (!(await this.#actor.goTo(locatorOf(session.state, found)))) return "focus could not be put on it";
    return isAllowed({ key }, session.state, session.context.settings)
      ? undefined
      : "it may delete, pay, send or log out";
  }

  async #press(key: string, depth: number): Promise<Transition> {
    const step = await press(this.#session, key);
    // A live region is silent on a text that it has already.
    if (step.announcements.length > 0) this.#pristine = undefined;
    // Past the page's edge, the browser sometimes keeps focus for one Tab and sometimes hands it straight back.
    const isUnseen = step.pastEdge ? !step.after.focus : isTab(step.action) && staysInside(step);
    const lines = step.pastEdge ? [`focus moves to ${focusWords(step)}`] : effectWords(step);
    if (!isUnseen) this.#presses.push({ key, depth, lines });
    return step;
  }

  async #try(key: string): Promise<void> {
    const step = await this.#press(key, 0);
    const { before, after, opened, observation } = step;
    const [from, to] = [itemInFocus(before), itemInFocus(after)];
    const layer = opened.findLast((each) => !isTooltip(each));
    if (layer) return this.#visit(layer);
    const hasFlipped = (["expanded", "pressed", "checked"] as const).some(
      (name) => from?.states[name] !== to?.states[name],
    );
    if (hasFlipped && from?.id === to?.id && isAllowed({ key }, after, this.#session.context.settings))
      return void (await this.#press(key, 1));
    const isHeldLink = from?.role === "link" && observation.effects.some((each) => "held" in each && each.held);
    if (surelyActs(step) && !isHeldLink) this.#pristine = undefined;
  }

  /** Goes round a dialog or into a list, and presses Escape. */
  async #visit(layer: OpenLayer): Promise<void> {
    const session = this.#session;
    const isOpen = (): boolean => session.state.layers.some((open) => isSameLayer(open, layer));
    if (layer.kind === "menu" || layer.kind === "listbox") await this.#press("ArrowDown", 1);
    const met = new Set([session.state.focus?.node]);
    for (let keys = 0; isModal(layer) && isOpen() && keys < STOPS_OF_DIALOG; keys++) {
      const step = await this.#press("Tab", 1);
      const focus = step.after.focus?.node;
      if (focus === undefined || staysInside(step)) continue;
      if (met.has(focus) || !isInside(step.after, layer, focus)) break;
      met.add(focus);
    }
    if (isOpen()) await this.#press("Escape", 1);
    if (isOpen() && !session.canReload) await this.#actor.closeLayer();
  }
}

/** The result has the snapshot only if all of it was taken. */
export async function takeSnapshot(tab: Driver, context: RunContext): Promise<void> {
  const settings = { ...context.settings, screenshots: false, disabled: properties.map(({ id }) => id) };
  const session = new Session(tab, { ...context, settings });
  const checkScope = followScope(session);
  session.recorder.activity = "Walking the Tab ring";
  const { step: loaded } = await session.load(POLICY);
  const start = loaded.after;
  const { tabs, isClosed } = await lap(session);
  const stops = tabs.filter(({ after }) => !focused(after)?.fencedOut);

  const [trials, kinds] = [new Trials(session, start), new Set<string>()];
  const controls: KeyboardSnapshot["controls"] = [];
  for (const step of stops) {
    // What only Tab brought into the page is listed, and not tried.
    const node = nodeAt(start, step.after.focus?.node);
    const keys = node && !kinds.has(kindOf(node)) ? keysOf(start, node) : [];
    if (!node || keys.length === 0) continue;
    kinds.add(kindOf(node));
    session.recorder.activity = `Trying the keys of ${describe(node)}`;
    controls.push({ speech: focusWords(step), presses: await trials.run(node, keys) });
  }
  checkScope();
  context.result.keyboardSnapshot = {
    title: start.page.title,
    speech: focusWords(loaded),
    lines: stops.map(focusWords),
    isClosed,
    controls,
  };
}
