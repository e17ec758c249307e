import type { SpokenStep } from "../findings/evidence.ts";
import { oneLine, SILENCE } from "./wording.ts";

const orSilence = (lines: string[]): string[] => (lines.length > 0 ? lines : [SILENCE]);

/** Each step as plain text: its key, then the simulated speech and any of Orca's. */
export function spokenLines(steps: readonly SpokenStep[], findingId: string): string[] {
  const lines = steps.flatMap(({ action, speech, orca, findings }) => [
    `${action}${findings.includes(findingId) ? "  <- the fault shows here" : ""}`,
    ...orSilence(speech).map((line) => `  ${orca ? "Simulated: " : ""}${line}`),
    ...(orca ? [`  Orca:      ${orSilence(orca).join(" ")}`] : []),
  ]);
  return lines.map(oneLine);
}
