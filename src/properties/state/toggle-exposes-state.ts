import { always, forEach, implies, next, not, or } from "../../ltl/formula.ts";
import { eventsOf } from "../../trace/change.ts";
import { capitalise, describe } from "../../trace/describe.ts";
import type { NodeFacts, NodeId } from "../../trace/node.ts";
import { contains } from "../../trace/tree.ts";
import { property } from "../property.ts";
import { changesUrl, feedback } from "../words/feedback.ts";
import { activates, activatesAgain, activationsIn, inTurn } from "../words/keys.ts";
import { opensOrClosesLayer } from "../words/layers.ts";
import { outcomeAtom, stepDomain } from "../words/vocabulary.ts";

const restyledControls = stepDomain("restyledControls", (step) =>
  activationsIn(step).flatMap(({ control, key }) => {
    const { after, observation } = step;
    const look = after.focus?.node === control.id ? after.focus.look : undefined;
    const isRelated = (id: NodeId | undefined): boolean =>
      contains(after, control.id, id) || contains(after, id, control.id);
    const restyles = [...eventsOf(observation, "restyle"), ...step.shown].some(({ node }) => isRelated(node));
    const isToggleable = ["button", "generic", "link", "checkbox", "switch"].includes(control.role);
    return look && restyles && isToggleable && !opensOrClosesLayer(step) && !changesUrl(step)
      ? [{ control, key, look }]
      : [];
  }),
);

const looksAs = outcomeAtom("looksAs", (step, control: NodeFacts, look: string) =>
  activates(step, control) && step.after.focus?.node === control.id ? step.after.focus.look === look : undefined,
);

export const toggleExposesState = property({
  id: "toggle-exposes-state",
  tier: "violation",
  basis: "wcag",
  wcag: ["4.1.2"],
  pattern: "button",
  title: "A control that looks toggled exposes its state",
  harm: "A screen-reader user cannot tell whether it is on or off, or that pressing it did anything.",
  fix: "Give it aria-pressed, or the switch role with aria-checked, or a name that changes.",
  example: '<button aria-pressed="true">Bold</button>',
  // Focus has a look of its own, so the looks after three presses are compared, and not the one before the first.
  formula: always(
    forEach(restyledControls, ({ control, look }) =>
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
    ),
  ),
  target: ({ control }) => control,
  explain: ({ control }) =>
    `${capitalise(describe(control))} changes its look on each press and back on the next, but no state, name or announcement changes with it.`,
  followUp: ({ key }, _, done) => inTurn(done, key, key),
  yieldsTo: ["disclosure-exposes-state", "expanded-matches-region"],
});
