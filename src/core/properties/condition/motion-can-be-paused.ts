import { next, not, or } from "../../ltl/formula.ts";
import { describeContent, sceneOf } from "../../model/conditions.ts";
import { destinationOf } from "../../model/equivalence.ts";
import { tabStops } from "../../model/focus.ts";
import { outcomeAtom, stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { compositeOf, itemsOf } from "../../trace/composite.ts";
import { capitalise } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { State } from "../../trace/state.ts";
import { contains, nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Stems of "pause", "stop", "hide" and their like, in several languages. */
const STOPPING =
  /paus|stop|\bhide|freeze|\bplay\b|autoplay|animati|motion|frequen|auto.?(refresh|update)|anhalt|arrêt|deten|ferma|pauz|пауз|стоп|停止|暂停|정지/i;

const watchedContent = stepDomain("watchedContent", ({ after, observation: { measured } }) => {
  const moving = measured?.moving?.map(({ node, kind }) => ({ element: nodeAt(after, node), kind }));
  const watched = moving?.length === 0 ? [{ element: sceneOf(after), kind: undefined }] : (moving ?? []);
  return watched.flatMap(({ element, kind }) => (element ? [{ element, kind }] : []));
});

const keepsMoving = outcomeAtom("keepsMoving", ({ observation: { measured } }, element: NodeFacts) =>
  measured?.moving?.some(({ node }) => node === element.id),
);

/** The Tab stops, and the items that arrows reach from them. */
const controlsInReach = (state: State): NodeFacts[] =>
  tabStops(state).flatMap((stop) => {
    const widget = compositeOf(state, stop.id);
    return widget ? [stop, ...itemsOf(state, widget)] : [stop];
  });

/** The name of a link that leads somewhere is that of a page, such as "Bus stops". */
const leadsAway = (node: NodeFacts): boolean => node.role === "link" && destinationOf(node) !== undefined;

/** A control's name says so, or it is a toggle that controls the element. It is not pressed. */
const offersPause = stateAtom("offersPause", (state, element: NodeFacts) =>
  controlsInReach(state).some((control) => {
    const { name, states, controls = [] } = control;
    const isToggle = (states.pressed ?? states.checked) !== undefined;
    return (
      (!leadsAway(control) && STOPPING.test(name)) ||
      (isToggle && controls.some((id) => contains(state, id, element.id)))
    );
  }),
);

export const motionCanBePaused = property({
  id: "motion-can-be-paused",
  tier: "review",
  basis: "wcag",
  wcag: ["2.2.2"],
  condition: "motion",
  title: "What moves or updates by itself can be paused",
  problem: "Moving content cannot be paused",
  severity: "moderate",
  harm: "Motion draws the eye from the rest of the page, and a slow reader loses the text before they have read it.",
  fix: "Add a button that pauses, stops or hides it, or let it end within five seconds.",
  example: '<button type="button" aria-pressed="false">Pause the slides</button>',
  appliesTo: watchedContent,
  expects: ({ element }) => next(or(not(keepsMoving(element)), offersPause(element))),
  exceptions: {
    progress: {
      reason: "A spinner, a placeholder, a status, or a progress bar with its figure says that work is under way.",
      applies: ({ kind }) => kind === "indicator",
    },
    alone: {
      reason: "It is all that the page shows.",
      applies: ({ element }, { after }) => after.page.textBlocks <= (element.text ? 1 : 0),
    },
  },
  target: ({ element }) => element,
  explain: ({ element, kind }) =>
    `${capitalise(describeContent(element))} ${kind === "moves" ? "moves" : "keeps changing"} by itself for over five seconds, and no control offers to pause, stop or hide it.`,
});
