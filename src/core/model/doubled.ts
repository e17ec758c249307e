/** ARIA attributes that repeat a native state. */
import type { Domain } from "../ltl/formula.ts";
import { capitalise, describe, quote } from "../trace/describe.ts";
import type { NodeFacts } from "../trace/node.ts";
import type { State, Transition } from "../trace/state.ts";
import { freshlyExposed } from "./page.ts";
import { stateAtom, stateDomain } from "./vocabulary.ts";

type Doubled = NonNullable<NodeFacts["doubled"]>;

export const doubling = (name: string, state: Doubled["state"]): Domain<State, Transition, { control: NodeFacts }> =>
  stateDomain(name, (now) =>
    freshlyExposed(now, ({ doubled }) => doubled?.state === state).map((control) => ({ control })),
  );

export const agreesWithNative = stateAtom("agreesWithNative", (_, { doubled }: NodeFacts) =>
  doubled?.state === "valuenow" ? Number(doubled.aria) === Number(doubled.native) : doubled?.aria === doubled?.native,
);

export const explainDisagreement = ({ control }: { control: NodeFacts }): string =>
  `${capitalise(describe(control))} has aria-${control.doubled?.state}=${quote(control.doubled?.aria ?? "")} while its native state is ${quote(control.doubled?.native ?? "")}. The two should agree.`;
