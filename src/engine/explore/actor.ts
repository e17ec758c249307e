/** Presses the keys of the explorer's trials, and gets to their controls by the quickest way. */

import { focusMoved, tabStops } from "../../core/model/focus.ts";
import { isModal, isTooltip, opensOrClosesLayer } from "../../core/model/layers.ts";
import { emptyFrontier, type Frontier, type Plan, type Transaction } from "../../core/protocol/frontier.ts";
import { type Action, isActivation, keyOf, type Locator } from "../../core/trace/action.ts";
import { isInFront, isInside, isPopup, isSameLayer, layerOf } from "../../core/trace/layers.ts";
import { locate, locatorKey, locatorOf, successor } from "../../core/trace/locate.ts";
import { isField } from "../../core/trace/roles.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { allNodes, closest, contains, isDisabled, isRendered, subtree } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { hasYetToShow } from "./arrivals.ts";
import { isAllowed } from "./caution.ts";
import { FollowUps } from "./follow-up.ts";
import { hasArrived, isAt, reach, widgetLeadingTo } from "./reach.ts";

/** An activation that has shown nothing yet, with work under way, may be about to. */
const isStillWorking = (step: Transition): boolean =>
  isActivation(step.action) &&
  step.observation.pending === true &&
  !opensOrClosesLayer(step) &&
  !focusMoved(step) &&
  step.announcements.length === 0;

/** From the entrance of a widget, this many keys reach any item that is sampled. */
const KEYS_TO_ITEM = 60;

/**
 * The last transaction that can be begun here: to repeat the ones that showed its control might put that away again.
 * No edit of a field is left out, since a later button may need it.
 */
function startOf(state: State, route: Plan): number {
  const usable = route.map(({ at }) => (at && canUse(state, at) ? locate(state, at) : undefined));
  const first = usable.findIndex((node) => node !== undefined);
  const firstEdit = usable.findIndex((node) => node && isField(node));
  const last = usable.findLastIndex(
    (node, i) => node && !isDisabled(state, node.id) && (firstEdit < 0 || i <= firstEdit),
  );
  // Each press of a button that turns pages is needed.
  const keys = route.map(({ at }) => at && locatorKey(at));
  let start = Math.max(last, first, 0);
  while (start > 0 && keys[start] && keys[start - 1] === keys[start] && route[start - 1]?.actions.length) start--;
  return start;
}

export class Actor {
  readonly session: Session;
  readonly followUps: FollowUps;
  readonly frontier: Frontier;
  /** By the signature of a modal: a button that closed it, and did nothing else that was seen. */
  readonly #closers = new Map<string, Locator>();

  constructor(session: Session, frontier = emptyFrontier()) {
    this.frontier = frontier;
    this.session = session;
    this.followUps = new FollowUps(session);
  }

  get state(): State {
    return this.session.state;
  }

  /** Acts, and follows up what that leaves open. Resolves to nothing if the action was not allowed. */
  async act(action: Action): Promise<JudgedStep | undefined> {
    if (!isAllowed(action, this.state, this.session.context.settings)) return undefined;
    const judged = await this.session.act(action, { patient: isStillWorking });
    this.#noteCloser(judged);
    await this.followUps.pursue();
    return judged;
  }

  press(key: string): Promise<JudgedStep | undefined> {
    return this.act({ key });
  }

  /** Presses each key for as long as the condition holds. Resolves to the last step that it took. */
  async pressWhile(condition: () => boolean, ...keys: string[]): Promise<JudgedStep | undefined> {
    let last: JudgedStep | undefined;
    for (const key of keys) if (condition() && !this.session.isPageSpent) last = await this.press(key);
    return last;
  }

  /** Sets focus by script where Tab would get to, and goes on by arrows inside a widget. */
  async goTo(locator: Locator): Promise<boolean> {
    const { session, state } = this;
    const target = locate(state, locator);
    if (!target || isAt(state, locator)) return target !== undefined;
    const widget = target.tabbable ? undefined : widgetLeadingTo(state, target);
    const layer = widget && layerOf(state, widget.id);
    const isIn = (): boolean => contains(this.state, widget?.id, this.state.focus?.node);
    const alike = widget ? subtree(state, widget.id) : allNodes(state).filter(({ place }) => place === target.place);
    const entrance = target.tabbable ? target : alike.find(({ tabbable }) => tabbable);
    // A popup may close when its button loses focus to a script, so arrows are tried first.
    const triesArrows = entrance && layer && isPopup(layer) && !isIn();
    if (triesArrows && (await reach(session, locator, { mostKeys: KEYS_TO_ITEM, byArrows: true }))) return true;
    if (entrance && !isIn()) await session.act({ focus: locatorOf(state, entrance) });
    if (hasArrived(this.state, target.id) || isAt(this.state, locator)) return true;
    const home = layerOf(state, target.id);
    if (!(entrance ?? widget ?? home)) return false;
    // Once a key has closed its layer, no Tab leads to it.
    const isDone = (): boolean => home !== undefined && !this.state.layers.some((open) => isSameLayer(open, home));
    return reach(session, locator, { mostKeys: KEYS_TO_ITEM, isDone });
  }

  /** Closes the top layer: by Escape, by a button that is known to, or by leaving it. Resolves to whether it closed. */
  async closeLayer(): Promise<boolean> {
    const layer = this.state.layers.findLast(({ kind }) => kind !== "tooltip" && kind !== "veil");
    if (!layer) return false;
    const isOpen = (): boolean => this.state.layers.some((open) => isSameLayer(open, layer));
    this.session.beginTask();
    await this.press("Escape");
    const closer = this.#closers.get(layer.facts.signature);
    if (isOpen() && closer && (await this.goTo(closer))) await this.press("Enter");
    if (!isOpen() || !isPopup(layer)) return !isOpen();
    const invoker = layer.invoker && successor(this.state, layer.invoker);
    const elsewhere = tabStops(this.state).find(({ id }) => id !== invoker?.id && !isInside(this.state, layer, id));
    if (elsewhere) await this.session.act({ focus: locatorOf(this.state, elsewhere) });
    this.session.beginTask();
    if (isOpen() && invoker?.role === "button" && (await this.goTo(locatorOf(this.state, invoker))))
      await this.pressWhile(isOpen, "Enter");
    return !isOpen();
  }

  /** Follows what is left of a route, which is to show `goal`. */
  travel(route: Plan, goal?: Locator): Promise<boolean> {
    return this.travelFromStart(route.slice(startOf(this.state, route)), goal);
  }

  /** Resolves to whether each action could be taken. */
  async travelFromStart(route: Plan, goal?: Locator): Promise<boolean> {
    for (const [i, transaction] of route.entries())
      if (!(await this.#do(transaction, route[i + 1]?.at ?? goal))) return false;
    return true;
  }

  /** Follows a route from its start, and leaves out only what cannot be done. */
  async travelWhole(route: Plan, goal?: Locator): Promise<void> {
    for (const [i, transaction] of route.entries()) await this.#do(transaction, route[i + 1]?.at ?? goal);
  }

  async #do({ at, actions }: Transaction, next?: Locator): Promise<boolean> {
    this.session.beginTask();
    // What focus opens by arriving does not open while focus is there already.
    if (at && actions.length === 0) await this.#leave(at);
    if (at && !(await this.goTo(at))) return false;
    for (const action of actions) {
      if ("lap" in action || !isAllowed(action, this.state, this.session.context.settings)) return false;
      const patient = (step: Transition): boolean =>
        isStillWorking(step) || (action === actions.at(-1) && hasYetToShow(step, next));
      await this.session.act(action, { patient });
    }
    return true;
  }

  #noteCloser({ step, writes }: JudgedStep): void {
    const [button, modal] = [focused(step.before), step.closed.find(isModal)];
    const doesMore = writes || step.viewReplaced || step.opened.length + step.gained.length > 0;
    if (button?.role === "button" && modal && keyOf(step.action) === "Enter" && !doesMore && !button.risk)
      this.#closers.set(modal.facts.signature, locatorOf(step.before, button));
  }

  async #leave(at: Locator): Promise<void> {
    const { state } = this;
    const { id } = locate(state, at) ?? {};
    if (!contains(state, id, state.focus?.node)) return;
    const elsewhere = tabStops(state).find(
      (stop) => !contains(state, id, stop.id) && canUse(state, locatorOf(state, stop)),
    );
    await this.session.act(elsewhere ? { focus: locatorOf(state, elsewhere) } : { key: "Shift+Tab" });
  }
}

/** The element is there, and nothing is in the way. */
export function canUse(state: State, locator: Locator, showsOnFocus = false): boolean {
  const node = locate(state, locator);
  if (!node || !isRendered(state, node.id) || !isInFront(state, node.id)) return false;
  // A field may be transparent, and drawn by what is round it.
  if (node.unseen === "veiled" && !showsOnFocus && !node.field && node.role !== "combobox") return false;
  // A popup that came with focus goes with it.
  const top = state.layers.findLast(
    (layer) => !isTooltip(layer) && layer.openedBy !== "itself" && !(layer.openedBy === "focus" && isPopup(layer)),
  );
  return (!top || isInside(state, top, node.id)) && !closest(state, node.id, ({ hides }) => hides === "inert");
}
