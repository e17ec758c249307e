/** Notes what a real screen reader, which the client runs, says at each step. */

import type { SpokenStep } from "../../core/findings/evidence.ts";
import { REDACTED } from "../../core/privacy/marks.ts";
import { markPseudonyms } from "../../core/privacy/pseudonyms.ts";
import { withoutPrivateWords } from "../../core/privacy/spoken.ts";
import { focused } from "../../core/trace/state.ts";
import type { Session } from "../session/session.ts";

/** Gives a function that takes the steps so far. */
export function listenToScreenReader(session: Session): () => SpokenStep[] {
  const { context, link } = session;
  const steps: SpokenStep[] = [];
  /** Also those of earlier steps, since a text may be gone by the time that it has been spoken. */
  const privateTexts = new Set<string>();

  async function notePrivateTexts(): Promise<void> {
    for (const port of new Set([...session.state.nodes.keys()].flatMap((id) => link.portOf(id) ?? [])))
      for (const text of (await port.call("privateTexts")) ?? []) privateTexts.add(text);
  }

  session.inspectSteps(async ({ step, entry: { index, action, speech, findings } }) => {
    const answer = context.advanced();
    context.emit({ type: "listening" });
    const [said] = await Promise.all([answer as Promise<string[]>, notePrivateTexts()]);
    await notePrivateTexts();
    // The screen reader can read a frame that has no observer, where nothing is known to be public.
    const isUnobserved = focused(step.after)?.tag === "iframe" && said.length > 0;
    const orca = isUnobserved ? [REDACTED] : withoutPrivateWords(said, speech.map(markPseudonyms), privateTexts);
    steps.push({ index, action, speech, findings, orca });
  });
  return () => steps.splice(0);
}
