/** Notes, during the keyboard search, the states and controls that are worth checking under conditions. */

import { layerInUse } from "../../core/model/conditions.ts";
import { stopOnShow } from "../../core/model/indicator.ts";
import { isModal, isTooltip } from "../../core/model/layers.ts";
import type { Frontier, Visit } from "../../core/protocol/frontier.ts";
import { isTab } from "../../core/trace/action.ts";
import { locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { isControl, isField } from "../../core/trace/roles.ts";
import type { Transition } from "../../core/trace/state.ts";
import { isShown } from "../../core/trace/tree.ts";
import type { JudgedStep } from "../session/recorder.ts";
import type { Session } from "../session/session.ts";
import { layerKey } from "./layer-tasks.ts";
import { routeOf } from "./routes.ts";
import { mark } from "./trial.ts";

/** The first visit of each kind has this rank, and each further one a rank more. The lowest goes first. */
const FIRST_RANKS = { page: -3, narrow: -2, modal: -1, view: 0, hover: 0.5, indicator: 0.6, motion: 1, popup: 2 };
/** No run has the time for more visits of one kind. */
const MOST_OF_KIND = 30;
/** A region with less text than this is a message, and no view. */
const VIEW_CHARACTERS = 60;

type Kind = keyof typeof FIRST_RANKS;

const mayShowOnHover = (node: NodeFacts): boolean =>
  node.suggestsHover === true || (node.description !== undefined && isControl(node) && !isField(node));

/** Adds visits to the frontier, from the load just made until the function that this returns is called. */
export function planVisits(session: Session, frontier: Frontier): () => void {
  const counts = new Map<Kind, number>();
  /** `needs` are the nodes that its route must bring back. Without them, it brings back the open layers. */
  const add = (kind: Kind, key: string, visit: Omit<Visit, "rank" | "route">, needs: NodeId[] = []): void => {
    const count = counts.get(kind) ?? 0;
    if (count >= MOST_OF_KIND || !mark(frontier, `visit ${visit.check} ${key}`)) return;
    const route = routeOf(session.trail, needs);
    if (kind === "view" && route.length === 0) return;
    counts.set(kind, count + 1);
    frontier.visits.push({ ...visit, route, rank: FIRST_RANKS[kind] + count });
  };

  function noteScenes({ action, after, opened, shown, viewReplaced }: Transition): void {
    const layer = layerInUse(after);
    // The page itself is first in use as it loads, or once a modal that it opens with has closed.
    if (!layer) {
      add("page", "", { check: "layout" });
      add("narrow", "", { check: "narrow" });
    }
    if (layer && opened.includes(layer)) {
      const key = layerKey(layer);
      add(isModal(layer) ? "modal" : "popup", key, { check: "layout", layer: key });
    } else if (!layer && "key" in action) {
      const region = shown.find(({ text }) => viewReplaced || text.length >= VIEW_CHARACTERS);
      const node = region && after.nodes.get(region.node);
      if (node) add("view", `${node.signature} ${region.text}`, { check: "layout" }, [node.id]);
    }
  }

  function noteControls({ action, after, opened, fresh }: Transition): void {
    const at = (node: NodeFacts): Visit["at"] => locatorOf(after, node);
    for (const { stop, styling } of isTab(action) ? stopOnShow(after) : []) {
      if (!after.focus?.browserIndicated && !stop.fencedOut)
        add("indicator", styling, { check: after.focus?.outlined ? "outline" : "indicator", at: at(stop) }, [stop.id]);
    }
    const triggers = opened.flatMap((layer) => (isTooltip(layer) && layer.invoker ? [layer.invoker.node] : []));
    for (const node of [...triggers, ...fresh.filter(mayShowOnHover)]) {
      if (isShown(after, node.id) && !node.fencedOut)
        add(
          "hover",
          `${node.place} ${triggers.includes(node) ? node.signature : ""}`,
          { check: "hover", at: at(node) },
          [node.id],
        );
    }
  }

  /** A layout visit finds animations by itself. Only the search is long enough to notice what a timer changes. */
  function noteUpdates({ observation: { events }, after }: Transition): void {
    const update = events.find(
      (event) => event.type === "text-gained" && event.visible && event.background === "surely",
    );
    const layer = layerInUse(after);
    const key = layer && layerKey(layer);
    if (update) add("motion", key ?? "", { check: "motion", layer: key });
  }

  function note({ step }: JudgedStep): void {
    if (session.needsReload || "probe" in step.action || (step.observation.keyframe && !("load" in step.action)))
      return;
    noteScenes(step);
    noteControls(step);
    noteUpdates(step);
  }

  note(session.trail[0] as JudgedStep);
  return session.onStep(note);
}
