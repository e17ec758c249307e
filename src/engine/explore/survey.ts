/** Adds to the frontier the controls that each new state shows, and the trials that they call for. */

import { wouldHaveLeft } from "../../core/model/effect.ts";
import { isFocusGuard } from "../../core/model/focus.ts";
import { isModal } from "../../core/model/layers.ts";
import { openListOf } from "../../core/model/lists.ts";
import { rebuiltStops } from "../../core/model/time.ts";
import { type Control, type Frontier, identityOf, originOf, type Plan } from "../../core/protocol/frontier.ts";
import { type Action, isActivation, isIdle, isTab, probeOf } from "../../core/trace/action.ts";
import { compositeOf } from "../../core/trace/composite.ts";
import { hash } from "../../core/trace/hash.ts";
import { isInFront, layerOf, topModal } from "../../core/trace/layers.ts";
import { labelOf, locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { isComposite, isControl, takesText } from "../../core/trace/roles.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import {
  allNodes,
  contains,
  holdsTabStop,
  innerControlOf,
  isDisabled,
  isExposed,
  isRendered,
  isShown,
  subtree,
} from "../../core/trace/tree.ts";
import { placeOf } from "../session/arrival.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { isWitnessAction } from "../session/witness.ts";
import { canUse } from "./actor.ts";
import { arrivalsIn } from "./arrivals.ts";
import { mayType, reasonToSpare } from "./caution.ts";
import { Choosers } from "./choosers.ts";
import { hasKeysToTry, trialsOfComposite, trialsOfControl } from "./control-tasks.ts";
import { LateControls, trialsOfTimers } from "./late-controls.ts";
import { layerKey, layerToExplore, trialsOfLayer } from "./layer-tasks.ts";
import type { LostControls } from "./lost-controls.ts";
import { trialsOfPage } from "./page-tasks.ts";
import { routeOf, routeToPage } from "./routes.ts";
import { trialsOfBoxes, trialsOfRovingGroup } from "./roving-tasks.ts";
import type { Sampling } from "./sampling.ts";
import { trialsOfSeries } from "./series-tasks.ts";
import { trialsOfFields } from "./shortcut-tasks.ts";
import { type Draft, isMarked, mark, Priority } from "./trial.ts";
import { walksOfStops, walksOfView } from "./walks.ts";

/** A state that takes more transactions than this to reach is not explored further. */
const DEEPEST_ROUTE = 40;
/** Within one priority: the first control of each kind, by depth up to this, and then the others. */
const DEPTHS = 3;
const PER_DEPTH = 0.05;
const LATER_OF_KIND = 0.5;
/** The view that was asked for comes a round ahead of those that its links lead to. */
const OTHER_VIEW = 1;
/** A click is the main key of what only the pointer may reach. In the loaded page it follows the first widget of each kind. */
const CLICKS = { loaded: Priority.widget + 0.4, revealed: Priority.control + LATER_OF_KIND };

const NO_STOP = "not a Tab stop";
const ON_WAY_OUT = "only a key that may leave the page shows it";
/** Reasons to skip a control that may not hold in a later state. */
const PASSING_REASONS = ["disabled", "hidden", NO_STOP, ON_WAY_OUT];

const isOfInterest = (state: State, node: NodeFacts): boolean =>
  (node.tabbable === true || isControl(node) || isComposite(node)) &&
  isRendered(state, node.id) &&
  !innerControlOf(state, node)?.focusable;

/** A key has just put focus on it, in plain sight, whatever its markup says. */
const isReachedByKey = ({ focus, via }: State, { id }: NodeFacts): boolean =>
  focus?.node === id && focus.visible && via !== undefined && "key" in via.action;

/**
 * A control or a widget that an activation has shown, and to which no key is known to lead. A menu or a list may be
 * worked from the control that opened it, and a script may send focus to a control that can take it.
 */
function strandedBy({ action, after, shown }: Transition): NodeFacts | undefined {
  const hasNoWayIn = (node: NodeFacts): boolean =>
    isComposite(node)
      ? !/^(menu|listbox)$/.test(node.role) && !holdsTabStop(after, node.id)
      : isControl(node) && !node.focusable && !compositeOf(after, node.id);
  const isInUse = ({ id, faint }: NodeFacts): boolean =>
    !faint && isShown(after, id) && isExposed(after, id) && !isDisabled(after, id);
  return (isActivation(action) ? shown : [])
    .flatMap(({ node }) => subtree(after, node))
    .find((node) => hasNoWayIn(node) && isInUse(node) && !contains(after, node.id, after.focus?.node));
}

function activityOf(lead: Action): string {
  if (isIdle(lead)) return "Letting the page's timers run";
  return "probe" in lead ? "Trying what only the pointer may reach" : "Trying a Tab stop that is no control";
}

export class Survey {
  readonly #session: Session;
  readonly #frontier: Frontier;
  readonly #sampling: Sampling;
  readonly #lost: LostControls;
  readonly #choosers = new Choosers();
  readonly #lateControls: LateControls;

  constructor(session: Session, frontier: Frontier, sampling: Sampling, lost: LostControls) {
    this.#session = session;
    this.#frontier = frontier;
    this.#sampling = sampling;
    this.#lost = lost;
    this.#lateControls = new LateControls(session, frontier);
  }

  add({ key, ...draft }: Draft, route: () => Plan = () => []): void {
    if (!mark(this.#frontier, key)) return;
    const trial = { ...draft, route: route() };
    if (trial.script.kind === "control") this.#lost.noteSighting(trial.route, this.#session.trail);
    if (trial.priority > Priority.now) trial.priority += PER_DEPTH * Math.min(trial.route.length, DEPTHS);
    // A popup that opens on focus shows during a walk, also where its control is only sampled.
    const origin = trial.layer ? originOf(trial) : undefined;
    const isSpared = origin !== undefined && this.#frontier.controls[origin]?.fate === "sampled";
    const sibling =
      isSpared &&
      this.#frontier.queue.find(({ script, at }) => script.kind === "control" && at && identityOf(at) === origin);
    if (sibling) trial.spareOf = sibling.spareOf;
    const control = trial.at && this.#frontier.controls[identityOf(trial.at)];
    if (trial.route.length <= DEEPEST_ROUTE) this.#frontier.queue.push(trial);
    else if (control?.fate === "queued") control.fate = { reason: "it is too many steps from the loaded page" };
  }

  /** Looks at a state if its step has brought anything new. */
  look({ step }: JudgedStep): void {
    const { action, after: state, observation, opened } = step;
    this.#choosers.note(step);
    this.#lateControls.note(step);
    this.#noteCover(state);
    if (wouldHaveLeft(step)) this.#skipShown(step);
    if (this.#session.needsReload || (observation.keyframe && !("load" in action))) return;
    // What a timer brings late is not explored: the page would have to be waited on for each trial.
    if (isIdle(action)) {
      const { trail, canReload } = this.#session;
      for (const draft of canReload ? trialsOfTimers(step, trail) : []) this.add(draft, () => routeToPage(trail));
      this.#addAll(state, this.#leads(state));
      return;
    }
    this.#addAll(state, trialsOfSeries(step, this.#session.context.settings, this.#sampling));
    const arrivals = arrivalsIn(step);
    if (arrivals.length > 0) {
      for (const draft of this.#lateControls.welcome(state, arrivals))
        this.add(draft, () => routeToPage(this.#session.trail));
    } else if ("probe" in action || !this.#brings(step)) return;

    const top = layerToExplore(state);
    const scope = top && (top.openedBy !== "itself" || isModal(top)) ? top : undefined;
    const nodes = (scope ? subtree(state, scope.wrapper) : allNodes(state)).filter((node) => isOfInterest(state, node));
    const key = hash(`${scope ? layerKey(scope) : ""} ${[...new Set(nodes.map(({ signature }) => signature))].sort()}`);
    const { context } = this.#session;
    if (mark(this.#frontier, `state ${key}`) && !("load" in action)) context.result.stats.states++;

    const unroved = Map.groupBy(nodes, ({ place }) => place);
    const drafts = [
      ...opened.flatMap((layer) => (this.#choosers.isRepeat(layer.invoker?.node) ? [] : trialsOfLayer(state, layer))),
      ...(scope ? [] : this.#walks(step, nodes)),
      ...(scope && openListOf(state) ? [] : nodes.flatMap((node) => this.#trialsOf(state, node, unroved))),
      ...this.#leads(state),
      ...(scope ? [] : trialsOfPage(state, context.settings)),
      ...(mayType(context.settings) ? trialsOfFields(state, nodes) : []),
    ];
    this.#addAll(state, drafts);
  }

  #noteCover(state: State): void {
    const isBehind = ({ id, tabbable, fencedOut }: NodeFacts): boolean =>
      !!tabbable && !fencedOut && !isInFront(state, id);
    if (!topModal(state)) this.#frontier.page = "uncovered";
    else if (!this.#frontier.page && allNodes(state).some(isBehind)) this.#frontier.page = "covered";
  }

  #skipShown({ after, shown }: Transition): void {
    for (const node of shown.flatMap(({ node }) => subtree(after, node))) {
      if (!isControl(node) || !isOfInterest(after, node)) continue;
      const control = { role: node.role, name: labelOf(node), fate: { reason: ON_WAY_OUT } };
      this.#frontier.controls[identityOf(locatorOf(after, node))] ??= control;
    }
  }

  #addAll(state: State, drafts: Draft[]): void {
    const { trail } = this.#session;
    const routes = new Map<NodeId | undefined, Plan>();
    const [start, here] = [trail[0]?.step.after.page.url ?? "", state.page.url];
    const isOtherView = URL.canParse(start) && URL.canParse(here) && placeOf(start) !== placeOf(here);
    for (const { priority, ...draft } of drafts) {
      const isPutOff = isOtherView && priority > Priority.now && priority < Priority.thorough;
      this.add({ ...draft, priority: priority + (isPutOff ? OTHER_VIEW : 0) }, () => {
        const id = draft.at && locate(state, draft.at)?.id;
        if (!routes.has(id)) routes.set(id, routeOf(trail, id === undefined ? [] : [id]));
        return routes.get(id) ?? [];
      });
    }
  }

  #brings(step: Transition): boolean {
    const { after: state, observation, shown, opened, closed, fresh } = step;
    const isOpenQuestion = (node: NodeFacts | undefined): boolean =>
      node !== undefined && isOfInterest(state, node) && !isComposite(node) && !this.#isSettled(state, node);
    const focus = state.focus && state.nodes.get(state.focus.node);
    return (
      observation.keyframe === true ||
      opened.length + closed.length > 0 ||
      rebuiltStops(step).length > 0 ||
      shown.some(({ controls, text }) => controls > 0 || text !== "") ||
      (isOpenQuestion(focus) && isControl(focus as NodeFacts)) ||
      fresh.some((node) => isControl(node) && isOpenQuestion(node))
    );
  }

  #isSettled(state: State, node: NodeFacts): boolean {
    const fate = this.#frontier.controls[identityOf(locatorOf(state, node))]?.fate;
    return fate !== undefined && (typeof fate === "string" || !PASSING_REASONS.includes(fate.reason));
  }

  #walks(step: Transition, nodes: NodeFacts[]): Draft[] {
    const state = step.after;
    const stops = nodes.filter((node) => node.tabbable && !isFocusGuard(node));
    const unmet = stops.filter(({ signature }) => !isMarked(this.#frontier, `stop ${signature}`));
    for (const { signature } of unmet) mark(this.#frontier, `stop ${signature}`);
    if (!isMarked(this.#frontier, "walk page")) return walksOfView(state, "page", undefined);
    const [first] = unmet;
    if (isTab(step.action)) return [];
    // Whether a control is out of reach shows only in a whole lap.
    const hasOutsider = step.shown.some(({ node }) =>
      subtree(state, node).some((each) => isControl(each) && !each.tabbable && !compositeOf(state, each.id)),
    );
    const at = first && (step.viewReplaced || hasOutsider) ? first : strandedBy(step);
    return [
      ...(at ? walksOfView(state, at.signature, locatorOf(state, at)) : []),
      ...(first && at !== first ? walksOfStops(state, unmet) : []),
    ];
  }

  #leads(state: State): Draft[] {
    const click = state.via?.observation.keyframe ? CLICKS.loaded : CLICKS.revealed;
    return this.#session.recorder.properties
      .flatMap(({ experiment }) => experiment?.leads?.(state) ?? [])
      .flatMap(({ sample, at, action }): Draft[] =>
        isWitnessAction(action)
          ? [
              {
                key: sample,
                priority: probeOf(action, "click") ? click : Priority.more,
                activity: activityOf(action),
                at: "probe" in action ? action.probe.target : at,
                script: { kind: "lead", action },
                // The pointer may paint what is transparent, as focus may.
                showsOnFocus:
                  ("probe" in action && locate(state, action.probe.target)?.unseen === "veiled") || undefined,
              },
            ]
          : [],
      );
  }

  #reasonToSkip(state: State, node: NodeFacts): string | undefined {
    const { settings } = this.#session.context;
    const { href, id } = node;
    if (isDisabled(state, id)) return "disabled";
    if (!isReachedByKey(state, node)) {
      if (!node.tabbable && !compositeOf(state, node.parent) && !layerOf(state, id)) return NO_STOP;
      if (node.faint || !canUse(state, locatorOf(state, node))) return "hidden";
    }
    if (href && !href.startsWith("javascript:") && URL.parse(href)?.origin !== URL.parse(state.page.url)?.origin)
      return "it leads to another site";
    if (takesText(node) && node.role !== "combobox" && !mayType(settings)) return "typing was not allowed";
    return reasonToSpare(node, settings);
  }

  /** `unroved` has the controls of each place that has yet to be looked at as a roving group. */
  #trialsOf(state: State, node: NodeFacts, unroved: Map<string, NodeFacts[]>): Draft[] {
    if (isComposite(node)) {
      const isLeftOut = node.fencedOut || !isExposed(state, node.id) || this.#sampling.isFurtherPage(state, node);
      return isLeftOut ? [] : trialsOfComposite(state, node);
    }
    if (this.#isSettled(state, node)) return [];
    const identity = identityOf(locatorOf(state, node));
    const wasHidden = identity in this.#frontier.controls && isReachedByKey(state, node);
    const file = (control: Omit<Control, "role" | "name">): void => {
      this.#frontier.controls[identity] = { role: node.role, name: labelOf(node), ...control };
    };
    const reason = this.#reasonToSkip(state, node);
    const widget = compositeOf(state, node.parent);
    const isOutsider = node.focusable && !node.tabbable && !widget && (!reason || reason === NO_STOP);
    const alike = isOutsider ? unroved.get(node.place) : undefined;
    const roving = alike ? [...trialsOfRovingGroup(state, alike), ...trialsOfBoxes(state, node)] : [];
    if (isOutsider) unroved.delete(node.place);
    if (reason) {
      file({ fate: { reason } });
      return roving;
    }
    if (!hasKeysToTry(state, node)) {
      const isItem = widget !== undefined || node.radioGroup !== undefined;
      if (isControl(node)) file({ fate: isItem ? "sampled" : { reason: "it has no key to try" } });
      else delete this.#frontier.controls[identity];
      return roving;
    }

    const { rank, spareOf, ...groups } = this.#choosers.isRepeat(node) ? {} : this.#sampling.take(state, node);
    file({ ...groups, fate: rank === undefined || spareOf ? "sampled" : "queued" });
    if (rank === undefined) return roving;
    const isFirstOfKind = mark(this.#frontier, `kind ${node.place} ${Object.keys(node.states)}`);
    const trials = trialsOfControl(state, node, rank, groups.template).map((draft) => ({
      ...draft,
      priority: draft.priority + (isFirstOfKind ? 0 : LATER_OF_KIND),
      showsOnFocus: wasHidden || undefined,
      spareOf,
    }));
    return [...roving, ...trials];
  }
}
