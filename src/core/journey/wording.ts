/** How a journey went, in words. */

import type { Attempt, JourneyResult } from "../findings/journey-result.ts";
import { plural } from "../trace/plural.ts";

/** `Step 6 (checkout.yaml:14), activate checkbox "I accept": No key reaches it.` */
export function describeStuck({ stuck, file }: Pick<JourneyResult, "stuck" | "file">): string {
  if (!stuck) return "The run ended before the first step.";
  const place = file && stuck.line ? ` (${file}:${stuck.line})` : "";
  return `Step ${stuck.step}${place}, ${stuck.description}: ${stuck.reason}`;
}

function describeEffort({ keys, clicks, characters }: Attempt["effort"]): string {
  const counts = Object.entries({ click: clicks, key: keys, "typed character": characters });
  const parts = counts.filter(([, count]) => count > 0).map(([noun, count]) => plural(count, noun));
  return parts.join(", ") || "no input";
}

const describeAttempt = (device: string, { status, stuck, effort }: Attempt, file?: string): string =>
  status === "completed"
    ? `By ${device}: completed with ${describeEffort(effort)}.`
    : `By ${device}: stuck after ${describeEffort(effort)}. ${describeStuck({ stuck, file })}`;

function journeyHeadline({ name, status, stuck, pairing, mouse }: JourneyResult): string {
  const at = (step: number | undefined): string => (step ? ` at step ${step}` : "");
  const verdict = pairing
    ? {
        "works-with-both": "works with both",
        "mouse-only": `mouse only, stuck${at(stuck?.step)}`,
        "keyboard-only": `keyboard only, the mouse is stuck${at(mouse?.stuck?.step)}`,
        "broken-for-both": "broken for both",
      }[pairing]
    : {
        completed: "completed",
        blocked: `blocked${at(stuck?.step)}`,
        astray: `went astray${at(stuck?.step)}`,
        unfinished: `cut short${at(stuck?.step)}`,
      }[status];
  return `Journey "${name}": ${verdict}`;
}

export const describeJourney = (journey: JourneyResult): string[] => [
  `${journeyHeadline(journey)}.`,
  describeAttempt("keyboard", journey, journey.file),
  ...(journey.mouse ? [describeAttempt("mouse", journey.mouse, journey.file)] : []),
];
