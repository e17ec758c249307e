/** Lists the work that each new state offers, and keeps count of the controls seen. */

import type { Coverage } from "../../core/findings/result.ts";
import { isFocusGuard } from "../../core/model/focus.ts";
import { isModal } from "../../core/model/layers.ts";
import { openListOf } from "../../core/model/lists.ts";
import { isTab, type Locator } from "../../core/trace/action.ts";
import { compositeOf } from "../../core/trace/composite.ts";
import { hash, withoutNumbers } from "../../core/trace/hash.ts";
import { layerOf } from "../../core/trace/layers.ts";
import { labelOf, locate, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { isComposite, isControl, takesText } from "../../core/trace/roles.ts";
import type { State, Transition } from "../../core/trace/state.ts";
import { allNodes, isDisabled, isExposed, isRendered, subtree } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { canUse } from "./actor.ts";
import { mayType, reasonToSpare } from "./caution.ts";
import { Choosers } from "./choosers.ts";
import { tasksOfComposite, tasksOfControl, tasksOfRovingGroup } from "./control-tasks.ts";
import { layerKey, layerToExplore, tasksOfLayer } from "./layer-tasks.ts";
import { tasksOfPage } from "./page-tasks.ts";
import { routeOf } from "./plan.ts";
import { Priority, type Queued, type Trial } from "./trial.ts";
import { walksOfView, walkThrough } from "./walks.ts";

/** Of one template, this many controls with different names are exercised, and this many with the same. */
const NAMED_SAMPLES = 6;
const LIKE_SAMPLES = 2;
/** Items of a widget are much alike, but for a menu's, which each do something else. */
const ITEM_SAMPLES: Readonly<Record<string, number>> = { grid: 1, treegrid: 1, tree: 2, radiogroup: 2, toolbar: 4 };
/** A state that takes more transactions than this to reach is not explored further. */
const DEEPEST_ROUTE = 40;
const LISTED_SKIPS = 200;

type Fate = { node: NodeFacts; fate: "queued" | "exercised" | "sampled" | { reason: string } };

const identityOf = ({ signature, name, index }: Locator): string => `${signature} ${name} ${index}`;

export class Survey {
  readonly queue: Queued[] = [];
  readonly #session: Session;
  readonly #keys = new Set<string>();
  readonly #states = new Set<string>();
  readonly #controls = new Map<string, Fate>();
  /** By signature: the names, less numbers, of those that were given tasks. */
  readonly #samples = new Map<string, string[]>();
  readonly #walked = new Set<string>();
  readonly #choosers = new Choosers();

  constructor(session: Session) {
    this.#session = session;
  }

  get coverage(): Coverage {
    const fates = [...this.#controls.values()];
    const count = (wanted: Fate["fate"]): number => fates.filter(({ fate }) => fate === wanted).length;
    const skipped = fates.flatMap(({ node, fate }) =>
      fate === "exercised" || fate === "sampled"
        ? []
        : [{ role: node.role, name: labelOf(node), reason: fate === "queued" ? "the run ended first" : fate.reason }],
    );
    return {
      seen: fates.length,
      exercised: count("exercised"),
      sampled: count("sampled"),
      skipped: skipped.slice(0, LISTED_SKIPS),
    };
  }

  record(at: Locator, fate: Fate["fate"]): void {
    const control = this.#controls.get(identityOf(at));
    if (control && control.fate !== "exercised") control.fate = fate;
  }

  add(task: Trial, route: () => Queued["route"]): void {
    if (this.#keys.has(task.key)) return;
    this.#keys.add(task.key);
    const plan = route();
    if (plan.length <= DEEPEST_ROUTE) this.queue.push({ ...task, route: plan });
  }

  /** Looks at a state if its step has brought anything new. */
  look({ step }: JudgedStep): void {
    const { action, after: state, observation, shown, opened, closed, altered } = step;
    this.#choosers.note(step);
    const isEnabled = altered.some(({ from, to }) => from.states.disabled && !to.states.disabled);
    const brings =
      observation.keyframe ||
      isEnabled ||
      opened.length + closed.length > 0 ||
      shown.some(({ controls, text }) => controls > 0 || text !== "");
    if (!brings || "probe" in action || this.#session.needsReload || (observation.keyframe && !("load" in action)))
      return;
    const { trail, context } = this.#session;
    const routes = new Map<NodeId | undefined, Queued["route"]>();
    const routeTo = (task: Trial) => (): Queued["route"] => {
      const id = task.at && locate(state, task.at)?.id;
      if (!routes.has(id)) routes.set(id, routeOf(trail, id === undefined ? [] : [id]));
      return routes.get(id) ?? [];
    };
    const top = layerToExplore(state);
    const scope = top && (top.openedBy !== "itself" || isModal(top)) ? top : undefined;
    const nodes = (scope ? subtree(state, scope.wrapper) : allNodes(state)).filter(
      (node) => isRendered(state, node.id) && (node.tabbable || isControl(node) || isComposite(node)),
    );

    const key = hash(`${scope ? layerKey(scope) : ""} ${[...new Set(nodes.map(({ signature }) => signature))].sort()}`);
    context.result.stats.states = this.#states.add(key).size;
    const unroved = Map.groupBy(nodes, ({ place }) => place);
    const tasks = [
      ...opened.flatMap((layer) => (this.#choosers.isRepeat(layer.invoker?.node) ? [] : tasksOfLayer(state, layer))),
      ...(scope ? [] : this.#walks(step, nodes)),
      ...(scope && openListOf(state) ? [] : nodes.flatMap((node) => this.#tasksOf(state, node, unroved))),
      ...this.#leads(state),
      ...(scope ? [] : tasksOfPage(state, context.settings)),
    ];
    for (const task of tasks) this.add(task, routeTo(task));
  }

  #walks(step: Transition, nodes: NodeFacts[]): Trial[] {
    const state = step.after;
    const unmet = nodes.filter((node) => node.tabbable && !this.#walked.has(node.signature) && !isFocusGuard(node));
    const isFirst = !this.#keys.has("walk page");
    for (const { signature } of unmet) this.#walked.add(signature);
    if (isFirst) return walksOfView(state, "page", undefined);
    const [first] = unmet;
    if (!first || isTab(step.action)) return [];
    // Whether a control is out of reach shows only in a whole lap.
    const hasOutsider = step.shown.some(({ node }) =>
      subtree(state, node).some((each) => isControl(each) && !each.tabbable && !compositeOf(state, each.id)),
    );
    return step.viewReplaced || hasOutsider
      ? walksOfView(state, first.signature, locatorOf(state, first))
      : [walkThrough(state, unmet, Priority.control)];
  }

  #leads(state: State): Trial[] {
    return this.#session.recorder.properties
      .flatMap((each) => each.leads?.(state) ?? [])
      .map(({ sample, action }) => ({
        key: sample,
        priority: Priority.more,
        activity: "Trying what only looks clickable",
        at: "probe" in action ? action.probe.target : undefined,
        run: (actor) => actor.act(action),
      }));
  }

  #reasonToSkip(state: State, node: NodeFacts): string | undefined {
    const { settings } = this.#session.context;
    const { href, id } = node;
    if (isDisabled(state, id)) return "disabled";
    if (!node.tabbable && !compositeOf(state, node.parent) && !layerOf(state, id)) return "not a Tab stop";
    if (node.faint || !canUse(state, locatorOf(state, node))) return "hidden";
    if (href && !href.startsWith("javascript:") && URL.parse(href)?.origin !== URL.parse(state.page.url)?.origin)
      return "it leads to another site";
    if (takesText(node) && node.role !== "combobox" && !mayType(settings)) return "typing was not allowed";
    return reasonToSpare(node, settings);
  }

  /** `unroved` has the controls of each place that has yet to be looked at as a roving group. */
  #tasksOf(state: State, node: NodeFacts, unroved: Map<string, NodeFacts[]>): Trial[] {
    if (isComposite(node)) return node.fencedOut || !isExposed(state, node.id) ? [] : tasksOfComposite(state, node);
    const identity = identityOf(locatorOf(state, node));
    const known = this.#controls.get(identity)?.fate;
    if (known !== undefined && (typeof known === "string" || !["disabled", "hidden"].includes(known.reason))) return [];
    const reason = this.#reasonToSkip(state, node);
    const widget = compositeOf(state, node.parent);
    const isOutsider = node.focusable && !node.tabbable && !widget && (!reason || reason === "not a Tab stop");
    const roving = isOutsider ? tasksOfRovingGroup(state, unroved.get(node.place) ?? []) : [];
    if (isOutsider) unroved.delete(node.place);
    if (reason) {
      this.#controls.set(identity, { node, fate: { reason } });
      return roving;
    }

    // Siblings with different names are one template too, in a widget or a long row of plain links.
    const template =
      widget && ITEM_SAMPLES[widget.role]
        ? `${widget.signature} ${node.role}`
        : node.role === "link" && !node.href?.includes("#")
          ? node.place
          : node.signature;
    const names = this.#samples.get(template) ?? [];
    const name = withoutNumbers(node.name);
    const isSampled =
      this.#choosers.isRepeat(node) ||
      names.length >= (ITEM_SAMPLES[widget?.role ?? ""] ?? NAMED_SAMPLES) ||
      names.filter((each) => each === name).length >= LIKE_SAMPLES;
    // Items that have a state of their own are worth as much as the first.
    const rank = node.states.haspopup && !names.includes(name) ? 0 : names.length;
    const tasks = isSampled ? [] : tasksOfControl(state, node, rank);
    if (tasks.length === 0 && !isSampled && !isControl(node)) return [];
    this.#controls.set(identity, {
      node,
      fate:
        tasks.length > 0
          ? "queued"
          : isSampled || widget || node.radioGroup !== undefined
            ? "sampled"
            : { reason: "it has no key to try" },
    });
    if (tasks.length > 0) this.#samples.set(template, [...names, name]);
    return [...roving, ...tasks];
  }
}
