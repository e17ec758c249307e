import { and, next } from "../../ltl/formula.ts";
import { askedOf, checkpointsIn } from "../../model/journey.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import { quote } from "../../trace/describe.ts";
import { plural } from "../../trace/plural.ts";
import { property } from "../property.ts";

/** How many of the texts can be read in turn, each at most `within` lines after the one before. A text may occur often. */
function readInTurn([first = [], ...rest]: number[][], within: number): number {
  let reached = first;
  for (const [count, places] of [...rest, []].entries()) {
    if (reached.length === 0) return count;
    const earlier = reached;
    reached = places.filter((place) =>
      earlier.some((at) => at < place && Math.floor(place) - Math.floor(at) <= within),
    );
  }
  return rest.length + 1;
}

const isInTurn = (places: number[][], within: number): boolean => readInTurn(places, within) === places.length;

const textsReadTogether = stepDomain("textsReadTogether", (step) => checkpointsIn(step, "together"));

const inOrder = stateAtom("inOrder", (_, places: number[][]) => isInTurn(places, Infinity));

const close = stateAtom("close", (_, places: number[][], within: number) => isInTurn(places, within));

export const journeyReadingOrder = property({
  id: "journey-reading-order",
  tier: "violation",
  basis: "journey",
  wcag: ["1.3.2"],
  title: "What belongs together is read together",
  problem: "What belongs together is read apart",
  severity: "moderate",
  harm: "A screen-reader user hears a price, a date or a warning apart from the thing that it is about.",
  fix: "Put the texts next to each other in the markup, in the order of their meaning, and let styles place them on screen.",
  example: "<li><h2>Fern</h2> <p>£12</p></li> <!-- not a row of names and then a row of prices -->",
  appliesTo: textsReadTogether,
  expects: ({ places, within }) => next(and(inOrder(places), close(places, within))),
  target: ({ about, texts }) => askedOf(about, texts.join(" ")),
  explain({ step, texts, places, within }) {
    const unread = texts.find((_, i) => places[i]?.length === 0);
    if (unread !== undefined) return `Step ${step}: ${quote(unread)} is on screen, and a screen reader never reads it.`;
    const isOrdered = isInTurn(places, Infinity);
    const count = readInTurn(places, isOrdered ? within : Infinity);
    const [earlier = "", later = ""] = texts.slice(count - 1).map(quote);
    return isOrdered
      ? `Step ${step}: ${later} is read more than ${plural(within, "line")} after ${earlier}.`
      : `Step ${step}: ${later} is read before ${earlier}, and should come after it.`;
  },
});
