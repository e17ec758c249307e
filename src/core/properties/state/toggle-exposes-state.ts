import { implies, next, not, or } from "../../ltl/formula.ts";
import { navigates } from "../../model/effect.ts";
import { feedback } from "../../model/feedback.ts";
import { activates, activatesAgain, activationsIn, counterpartOf, inTurn } from "../../model/keys.ts";
import { opensOrClosesLayer } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { eventsOf } from "../../trace/change.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { Transition } from "../../trace/state.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";

const TOGGLING_ROLES = ["button", "generic", "link", "checkbox", "switch"];

/** How the control looks after the step, if it has kept focus. */
function lookOf(step: Transition, control: NodeFacts): string | undefined {
  const { focus } = step.after;
  return focus && focus.node === counterpartOf(step, control)?.id ? focus.look : undefined;
}

/** It was rendered again, or something changed in it or on what holds it, as a theme does on the page. */
function isRestyled({ after, observation, shown }: Transition, { id }: NodeFacts): boolean {
  const touched = [...eventsOf(observation, "restyle"), ...shown];
  return !after.nodes.has(id) || touched.some(({ node }) => contains(after, id, node) || contains(after, node, id));
}

const restyledControls = stepDomain("restyledControls", (step) =>
  activationsIn(step).flatMap(({ control, key }) => {
    if (!TOGGLING_ROLES.includes(control.role) || opensOrClosesLayer(step) || navigates(step, control)) return [];
    const look = lookOf(step, control);
    return look && isRestyled(step, control) ? [{ control, key, look }] : [];
  }),
);

const looksAs = outcomeAtom("looksAs", (step, control: NodeFacts, look: string) => {
  const now = activates(step, control) ? lookOf(step, control) : undefined;
  return now === undefined ? undefined : now === look;
});

export const toggleExposesState = property({
  id: "toggle-exposes-state",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "button",
  title: "A control that looks toggled exposes its state",
  problem: "Toggle does not expose its state",
  severity: "serious",
  causes: ["change", "handler"],
  harm: "A screen-reader user cannot tell whether it is on or off, or that pressing it did anything.",
  fix: "Give it aria-pressed, or the switch role with aria-checked, or a name that changes.",
  example: '<button aria-pressed="true">Bold</button>',
  appliesTo: restyledControls,
  // Focus has a look of its own, so the looks after three presses are compared, and not the one before the first.
  expects: ({ control, look }) =>
    next(
      or(
        feedback(control),
        implies(
          activatesAgain(control),
          next(
            or(
              looksAs(control, look),
              feedback(control),
              implies(activatesAgain(control), next(not(looksAs(control, look)))),
            ),
          ),
        ),
      ),
    ),
  experiment: {
    suspects: (_, { via }) => via?.gained.length === 0,
    next: ({ key }, _, done) => inTurn(done, key, key),
  },
  target: ({ control }) => control,
  explain: ({ control }) =>
    `${capitalise(describe(control))} changes its look on each press and back on the next, but no state, name or announcement changes with it.`,
  yieldsTo: ["disclosure-exposes-state", "expanded-matches-region", "activation-key-works"],
});
