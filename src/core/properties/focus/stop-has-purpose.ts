import { implies, next, or } from "../../ltl/formula.ts";
import { mayAct } from "../../model/effect.ts";
import { mayHideItsStates } from "../../model/feedback.ts";
import { isFocusGuard, tabStops } from "../../model/focus.ts";
import { inTurn, pageKey } from "../../model/keys.ts";
import { type Formula, outcomeAtom, stepAtom, stepDomain } from "../../model/vocabulary.ts";
import { compositeOf } from "../../trace/composite.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { hasInnerStops } from "../../trace/roles.ts";
import { focused, type State } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** Pressed after Enter. */
const OTHER_KEYS = ["Space", "ArrowDown", "ArrowRight"];
/** So many stops are tried in one state. */
const TRIED_STOPS = 5;

/** Roles that tell of text and no more. A tab panel, an article or a named region is a place to go to. */
const PROSE_ROLES = /^(generic|none|paragraph|listitem|heading|cell)$/;

/** `activation-key-works` has the stops that take clicks. */
const isBare = (state: State, node: NodeFacts): boolean =>
  node.tabbable === true &&
  PROSE_ROLES.test(node.role) &&
  !(node.field ?? node.suggestsClick ?? node.suggestsDrag ?? node.active ?? node.fencedOut) &&
  !(isFocusGuard(node) || hasInnerStops(node) || mayHideItsStates(node) || node.tag === "canvas") &&
  !compositeOf(state, node.id) &&
  !state.layers.some((layer) => contains(state, node.id, layer.node));

const bareStops = stepDomain("bareStops", (step) => {
  const stop = pageKey(step) === "Enter" ? focused(step.before) : undefined;
  return stop && isBare(step.before, stop) ? [{ stop }] : [];
});

const acted = outcomeAtom("acted", (step) => step.prevented || mayAct(step));

/** The last key did something, or one of these does when they are pressed in turn. */
function anyActs([key, ...rest]: string[]): Formula {
  if (key === undefined) return acted();
  const isPressed = stepAtom(`presses${key}`, (step) => pageKey(step) === key || undefined);
  return or(acted(), implies(isPressed(), next(anyActs(rest))));
}

export const tabStopHasPurpose = property({
  id: "tab-stop-has-purpose",
  tier: "review",
  basis: "best-practice",
  wcag: ["2.4.3"],
  title: "A Tab stop has a role or does something",
  problem: "Tab stop has no purpose",
  severity: "minor",
  harm: "Each such stop costs a key press, and leaves the user guessing at what it is for.",
  fix: "Remove tabindex from what is only read. A screen reader reaches text without it.",
  example: "<p>Delivery takes three days.</p>",
  appliesTo: bareStops,
  expects: () => next(anyActs(OTHER_KEYS)),
  exceptions: {
    scroller: {
      reason: "It scrolls, or would with more content, and the arrows need focus there to do so.",
      applies: (_, { before }) => before.focus?.scrolls === true,
    },
    tooltip: {
      reason: "It takes focus to show a tooltip or to have its description read.",
      applies: ({ stop }, { before, after }) =>
        stop.description !== undefined ||
        [...before.layers, ...after.layers].some(({ invoker }) => invoker?.node.id === stop.id),
    },
  },
  experiment: {
    leads: (state) =>
      [...new Map(tabStops(state).flatMap((stop) => (isBare(state, stop) ? [[stop.signature, stop]] : []))).values()]
        .slice(0, TRIED_STOPS)
        .map((stop) => ({
          sample: `Enter on ${stop.signature}`,
          at: locatorOf(state, stop),
          action: { key: "Enter" },
        })),
    next: (_binding, _state, done) => inTurn(done, ...OTHER_KEYS),
  },
  target: ({ stop }) => stop,
  explain: ({ stop }) =>
    `${capitalise(describe(stop))} is a Tab stop that is no control, and Enter, Space and the arrows do nothing there.`,
});
