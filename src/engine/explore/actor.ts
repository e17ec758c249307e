/** What the explorer's tasks do their work with. */

import { focusMoved } from "../../core/model/focus.ts";
import { isTooltip, opensOrClosesLayer } from "../../core/model/layers.ts";
import { type Action, isActivation, type Locator } from "../../core/trace/action.ts";
import { compositeOf } from "../../core/trace/composite.ts";
import { isInFront, isInside, isPopup, layerOf } from "../../core/trace/layers.ts";
import { locate, locatorOf } from "../../core/trace/locate.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { closest, contains, isRendered, subtree } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { isAllowed } from "./caution.ts";
import { FollowUps } from "./follow-up.ts";
import type { Plan } from "./plan.ts";
import { isAt, reach } from "./reach.ts";

/** An activation that has shown nothing yet, with work under way, may be about to. */
const isStillWorking = (step: Transition): boolean =>
  isActivation(step.action) &&
  step.observation.pending === true &&
  !opensOrClosesLayer(step) &&
  !focusMoved(step) &&
  step.announcements.length === 0;

export class Actor {
  readonly session: Session;
  readonly followUps: FollowUps;
  /** The views whose Tab ring has come round. */
  readonly ringsWalked = new Set<string>();
  /** Back is tried once in a run. */
  hasGoneBack = false;

  constructor(session: Session) {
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
    await this.followUps.pursue();
    return judged;
  }

  press(key: string): Promise<JudgedStep | undefined> {
    return this.act({ key });
  }

  /** Presses each key for as long as the condition holds. */
  async pressWhile(condition: () => boolean, ...keys: string[]): Promise<void> {
    for (const key of keys) if (condition()) await this.press(key);
  }

  /** Sets focus by script where Tab would get to, and goes on by arrows inside a widget. */
  async goTo(locator: Locator): Promise<boolean> {
    const { session, state } = this;
    const target = locate(state, locator);
    if (!target || isAt(state, locator)) return target !== undefined;
    const widget = target.tabbable ? undefined : compositeOf(state, target.parent);
    const layer = widget && layerOf(state, widget.id);
    const isNear = contains(state, widget?.id, state.focus?.node) || (layer !== undefined && isPopup(layer));
    const entrance = widget ? subtree(state, widget.id).find(({ tabbable }) => tabbable) : target;
    if (entrance?.tabbable && !isNear) await session.act({ focus: locatorOf(state, entrance) });
    if (isAt(this.state, locator)) return true;
    return (
      (target.tabbable === true || widget !== undefined || layerOf(state, target.id) !== undefined) &&
      reach(session, locator)
    );
  }

  /** Follows a route, from the first of its transactions that can be begun here. */
  async travel(route: Plan): Promise<boolean> {
    const from = route.findIndex(({ at }) => at && canUse(this.state, at));
    for (const { at, actions } of route.slice(Math.max(from, 0))) {
      this.session.beginTask();
      if (at && !(await this.goTo(at))) return false;
      for (const action of actions) {
        if ("lap" in action || !isAllowed(action, this.state, this.session.context.settings)) return false;
        await this.session.act(action, { patient: isStillWorking });
      }
    }
    return true;
  }
}

/** The element is there, and nothing is in the way. */
export function canUse(state: State, locator: Locator): boolean {
  const node = locate(state, locator);
  if (!node || !isRendered(state, node.id) || !isInFront(state, node.id)) return false;
  // A field may be transparent, and drawn by what is round it.
  if (node.unseen === "veiled" && !node.field && node.role !== "combobox") return false;
  const top = state.layers.findLast((layer) => !isTooltip(layer) && layer.openedBy !== "itself");
  return (!top || isInside(state, top, node.id)) && !closest(state, node.id, ({ hides }) => hides === "inert");
}
