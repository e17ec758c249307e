import { allowsSomeWrites } from "../../core/guard/write-policy.ts";
import { mayAct } from "../../core/model/effect.ts";
import { activationKeyWorks } from "../../core/properties/control/activation-key-works.ts";
import { isActivation, isTab, keyOf, type Locator, probeOf } from "../../core/trace/action.ts";
import type { Checkpoint } from "../../core/trace/checkpoint.ts";
import { capitalise, describe } from "../../core/trace/describe.ts";
import { isPopup } from "../../core/trace/layers.ts";
import { locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { isDialog, isField, takesText } from "../../core/trace/roles.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { closest } from "../../core/trace/tree.ts";
import { FollowUps } from "../explore/follow-up.ts";
import { isAt, lap, reach } from "../explore/reach.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { checkConsent, type Device, type Leg } from "./device.ts";
import { travelTo } from "./route.ts";
import { Stuck } from "./stuck.ts";

/** Enter in these would submit their form. */
const SPACE_ROLES = new Set(["checkbox", "radio", "switch"]);

const formOf = (state: State, { id }: NodeFacts): NodeFacts | undefined =>
  closest(state, id, (node) => node.tag === "form" || node.role === "form" || node.role === "search" || isDialog(node));

/** Whether the keys had to go against Tab. Passing the page's edge turns their direction round. */
function wentBack(route: Transition[]): boolean | undefined {
  const tabs = route.filter(({ action }) => isTab(action));
  const directions = new Set(tabs.map(({ action }) => keyOf(action)));
  if (directions.size !== 1 || route.some(({ action }) => isActivation(action))) return undefined;
  return directions.has("Shift+Tab") !== tabs.some(({ pastEdge }) => pastEdge);
}

export class Keyboard implements Device {
  readonly #session: Session;
  /** The controls that the journey has been to, the latest last. */
  readonly #visited: NodeFacts[] = [];

  constructor(session: Session) {
    this.#session = session;
  }

  async goTo(control: NodeFacts, { step, keyBudget: budget, backwards }: Leg): Promise<void> {
    const session = this.#session;
    const { state: start, trail } = session;
    const [locator, from] = [locatorOf(start, control), trail.length];
    if (!(await travelTo(session, control))) await this.#giveUp(control, step);
    const route = trail.slice(from).map((judged) => judged.step);
    const about = locate(session.state, locator) ?? control;
    const checkpoints: Checkpoint[] = [];
    // A way past the page's edge, or out of something that held Tab, was found by trial, and is not the shortest.
    const isDetour = route.slice(1).some(({ pastEdge, action }) => pastEdge || keyOf(action) === "Escape");
    if (budget !== undefined && isDetour && route.length > budget) {
      session.recorder.warn(
        `Step ${step}: keyBudget was not judged. The ${route.length} keys to ${describe(about)} passed the page's edge or needed Escape, so there may be a shorter way.`,
      );
    } else if (budget !== undefined) {
      checkpoints.push({ kind: "route", step, about, keys: route.length, budget });
    }
    const last = backwards ? undefined : this.#lastOfSameTask(start, control);
    const isBack = last && wentBack(route);
    if (last && isBack !== undefined) {
      checkpoints.push({
        kind: "succession",
        step,
        about,
        last,
        order: isBack ? [about.id, last.id] : [last.id, about.id],
      });
    }
    this.#visited.push(about);
    if (checkpoints.length > 0) await session.act({ wait: true, checkpoints });
  }

  async activate(control: NodeFacts, leg: Leg): Promise<void> {
    await this.goTo(control, leg);
    await this.#use(this.#visited.at(-1) ?? control);
  }

  enter(field: NodeFacts, leg: Leg): Promise<void> {
    return this.goTo(field, leg);
  }

  async open(control: NodeFacts, leg: Leg): Promise<void> {
    await this.goTo(control, leg);
    if (control.states.expanded === "true") return;
    if (!isField(control)) return this.#use(control);
    // Libraries differ in which of the pattern's keys they take. Enter is left out, since it may submit.
    for (const key of takesText(control) ? ["ArrowDown"] : ["ArrowDown", "Alt+ArrowDown", "Space"]) {
      const { opened, shown } = (await this.#press(key)).step;
      if (opened.length + shown.length > 0) return;
    }
  }

  async pick(item: NodeFacts, { step }: Leg): Promise<void> {
    const session = this.#session;
    const locator = locatorOf(session.state, item);
    if (await this.#highlight(locator)) return this.press("Enter");
    if (!isAt(session.state, locator) && !(await reach(session, locator))) await this.#giveUp(item, step);
    const reached = locate(session.state, locator) ?? item;
    const isInPopup = session.state.layers.some(isPopup) || focused(session.state)?.role === "combobox";
    // In a list that is always on show, selection often follows focus, and Space is the key that selects.
    if (item.role !== "option" || isInPopup) await this.#use(reached);
    else if (reached.states.selected !== "true") await this.#select(reached);
  }

  async #select(option: NodeFacts): Promise<void> {
    for (const key of ["Space", "Enter"]) {
      const { step } = await this.#press(key);
      // An option with no state may have been selected as focus came to it.
      if (option.states.selected === undefined || mayAct(step)) return;
    }
    throw new Stuck("blocked", `Neither Space nor Enter selects ${describe(option)}.`);
  }

  async press(key: string): Promise<void> {
    await this.#press(key);
  }

  /**
   * For a field whose list shows its current item by style alone. A sighted user gets there all the same, and the monitors
   * report what a screen reader misses.
   */
  async #highlight(item: Locator): Promise<boolean> {
    const session = this.#session;
    const marks = (): NodeId[] => session.state.layers.flatMap(({ marked = [] }) => marked);
    const tried = new Set<string>();
    for (;;) {
      const field = focused(session.state);
      if (!field || !takesText(field) || field.active || tried.has(marks().join())) return false;
      if (marks().some((id) => id === locate(session.state, item)?.id)) return true;
      tried.add(marks().join());
      await session.press("ArrowDown");
    }
  }

  /** The next step may name a control that the old view has too, so an activation waits for its own request. */
  #press(key: string): Promise<JudgedStep> {
    const session = this.#session;
    checkConsent(session, { key });
    return session.press(key, {
      patient: (step) => isActivation(step.action) && (session.tab.requestsInFlight() > 0 || !mayAct(step)),
    });
  }

  /** Where the key does nothing, a click shows whether it should have. */
  async #use(control: NodeFacts): Promise<void> {
    if (control.role === "radio" && control.states.checked === "true") return;
    const session = this.#session;
    const key = SPACE_ROLES.has(control.role) ? "Space" : "Enter";
    await this.#press(key);
    // The key may have sent a write that shows nowhere, and the click would send it again.
    if (allowsSomeWrites(session.context.settings)) return;
    const from = session.trail.length;
    await new FollowUps(session).pursue(({ property }) => property === activationKeyWorks);
    const needsClick = session.trail
      .slice(from)
      .some(
        ({ step, faults }) =>
          probeOf(step.action, "click") && faults.some((each) => each.property === activationKeyWorks.id),
      );
    if (needsClick) throw new Stuck("blocked", `${key} does nothing on ${describe(control)}, though a click works.`);
  }

  /**
   * The field that the user has just dealt with, if this control is the next of the same form. To go back to the header
   * after a button, or to a field that was met before, is no fault of the Tab order.
   */
  #lastOfSameTask(state: State, control: NodeFacts): NodeFacts | undefined {
    const last = this.#visited.at(-1);
    if (!last || !isField(last) || state.focus?.node !== last.id) return undefined;
    if (this.#visited.some(({ id }) => id === control.id)) return undefined;
    const form = formOf(state, last);
    return form === formOf(state, control) && (form || isField(control)) ? last : undefined;
  }

  /** A whole lap lets the monitors say why. */
  async #giveUp(control: NodeFacts, step: number): Promise<never> {
    const session = this.#session;
    const locator = locatorOf(session.state, control);
    if (!locate(session.state, locator) && !session.state.nodes.has(control.id)) {
      throw new Stuck("blocked", `${capitalise(describe(control))} went away as focus moved towards it.`);
    }
    if (session.state.layers.every(({ kind }) => kind === "modal")) await lap(session);
    await session.act({ wait: true, checkpoints: [{ kind: "route", step, about: control }] });
    throw new Stuck("blocked", `No key reaches ${describe(control)}.`);
  }
}
