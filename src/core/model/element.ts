/** What a screen reader gets of one element. */
import type { NodeFacts } from "../trace/node.ts";
import { isExposed } from "../trace/tree.ts";
import { stateAtom } from "./vocabulary.ts";

export const named = stateAtom("named", (_, { name }: NodeFacts) => name !== "");

export const exposed = stateAtom("exposed", (state, { id }: NodeFacts) => isExposed(state, id));
