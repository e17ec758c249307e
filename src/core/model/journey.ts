/** What a journey asks, as the properties see it. */
import { type Checkpoint, type CheckpointKind, mentions } from "../trace/checkpoint.ts";
import { hash } from "../trace/hash.ts";
import type { NodeFacts } from "../trace/node.ts";
import { speechOf } from "../trace/speech.ts";
import type { Transition } from "../trace/state.ts";
import { outcomeAtom, stepDomain } from "./vocabulary.ts";

export const checkpointsIn = <K extends CheckpointKind>({ action }: Transition, kind: K): Checkpoint<K>[] =>
  ("wait" in action ? (action.checkpoints ?? []) : []).filter((each) => each.kind === kind) as Checkpoint<K>[];

export const replies = stepDomain("replies", (step) => checkpointsIn(step, "reply").map((reply) => ({ reply })));

/** The patient wait at a checkpoint may add to what was spoken before it. */
export const spoken = outcomeAtom("spoken", (step, text: string, transcript: string[]) =>
  mentions([...transcript, ...speechOf(step)].join(" "), text),
);

/** Two things asked of one control are two findings. */
export const askedOf = (control: NodeFacts, words: string): NodeFacts => ({
  ...control,
  signature: hash(`${control.signature} ${words}`),
});
