import { next, not, weakUntil } from "../../ltl/formula.ts";
import { destinationOf } from "../../model/equivalence.ts";
import { tabStops } from "../../model/focus.ts";
import { pageOf } from "../../model/page.ts";
import { stateAtom, stepDomain } from "../../model/vocabulary.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { PageFacts } from "../../trace/observation.ts";
import type { State } from "../../trace/state.ts";
import { nodeAt } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** WCAG 1.4.2. */
const TOLERATED_SECONDS = 3;
/** A page with more Tab stops than this is not searched to the end, and the verdict stays open. */
const MOST_KEYS = 120;

const KEYS: Readonly<Record<string, string>> = {
  button: "Enter",
  checkbox: "Space",
  switch: "Space",
  slider: "ArrowDown",
};

/** The key that works the control. A link with nowhere to go, or a stop that takes clicks, is a button too. */
function keyFor(control: NodeFacts): string | undefined {
  const isScripted = control.suggestsClick || (control.role === "link" && destinationOf(control) === undefined);
  return isScripted ? "Enter" : KEYS[control.role];
}

type Sound = NonNullable<PageFacts["sounding"]>[number];

const unbiddenSounds = stepDomain("unbiddenSounds", ({ action, before, after }) => {
  const isUnbidden = "load" in action || "wait" in action;
  const began = (after.page.sounding ?? []).filter(
    ({ node }) => !before.page.sounding?.some((sound) => sound.node === node),
  );
  return isUnbidden && after.pressed.size === 0
    ? began
        .filter(({ seconds }) => seconds > TOLERATED_SECONDS)
        .flatMap((sound) => pageOf(after).map((page) => ({ sound, player: nodeAt(after, sound.node) ?? page })))
    : [];
});

const unpressed = (state: State): NodeFacts[] =>
  tabStops(state).filter((stop) => keyFor(stop) && !state.pressed.has(stop.id));

const quietened = stateAtom("quietened", (state, sound: Sound) => {
  const now = state.page.sounding?.find(({ node }) => node === sound.node);
  return !now || now.volume < sound.volume || nodeAt(state, sound.node)?.tabbable === true;
});

const allControlsPressed = stateAtom("allControlsPressed", (state) => unpressed(state).length === 0);

export const mediaCanBeStopped = property({
  id: "media-can-be-stopped",
  tier: "violation",
  basis: "wcag",
  wcag: ["1.4.2"],
  title: "Sound that plays by itself can be stopped",
  problem: "Sound plays by itself and cannot be stopped",
  severity: "serious",
  harm: "The sound drowns out the screen reader, and its user cannot turn it off without turning that off too.",
  fix: "Do not play sound until asked. Otherwise put a pause or mute button at the start of the page.",
  example: '<audio src="theme.mp3" controls></audio>',
  appliesTo: unbiddenSounds,
  expects: ({ sound }) => next(weakUntil(not(allControlsPressed()), quietened(sound))),
  experiment: {
    anyTime: true,
    next(_, state, done) {
      if (done >= MOST_KEYS) return undefined;
      const here = unpressed(state).find(({ id }) => id === state.focus?.node);
      return { key: (here && keyFor(here)) ?? "Tab" };
    },
  },
  target: ({ player }) => player,
  explain: () =>
    "Sound plays by itself for more than three seconds, and no control that Tab reaches stops it, mutes it or turns it down.",
});
