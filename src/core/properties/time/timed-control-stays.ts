import { next, not } from "../../ltl/formula.ts";
import { hasSubstance, isAnnounced } from "../../model/effect.ts";
import { tabStops } from "../../model/focus.ts";
import { activationOf } from "../../model/keys.ts";
import { isUnprompted, within } from "../../model/time.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import type { Action } from "../../trace/action.ts";
import { describe, quote } from "../../trace/describe.ts";
import { KEY_COMBINATION } from "../../trace/key-names.ts";
import { locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import type { EventOf } from "../../trace/observation.ts";
import { isControl } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { contains, isShown, lineage, subtree } from "../../trace/tree.ts";
import { property } from "../property.ts";

/** WCAG 2.2.1 gives a user this long to answer a warning of a time limit. */
const ENOUGH_MS = 20_000;
/** A wait that goes past that time cannot tell when the notice went, so the last seconds are waited one by one. */
const LONG_WAIT_MS = 15_000;
const SHORT_WAIT_MS = 1_000;
/** A wait may run over by this much, as the timers in it do their work. */
const OVERRUN_MS = 2_000;
const MOST_WAITS = 20;
/** A region with more controls is a part of the page. */
const MOST_CONTROLS = 3;

const DISMISSAL_WORDS = /^(close|dismiss|ok|got it|fermer|cerrar|fechar|chiudi|schließen|sluiten|关闭|閉じる|닫기)/i;

interface Notice {
  invoker: NodeFacts;
  box: NodeFacts;
  text: string;
  /** Its controls, less the one that closes it. */
  offers: NodeFacts[];
  /** The control that a stated shortcut leads to. */
  shortcutTo: NodeFacts | undefined;
  /** When it has stayed long enough, by the page's clock. That is counted from the key, which the observation may follow by seconds. */
  dueMs: number;
}

/** A notice writes out what it offers. A bare icon or cross closes it. */
const isOffer = (node: NodeFacts, text: string): boolean =>
  isControl(node) && /\p{L}{2}/u.test(node.name) && text.includes(node.name) && !DISMISSAL_WORDS.test(node.name);

const statesShortcut = (state: State, box: NodeFacts, text: string): boolean =>
  KEY_COMBINATION.test(text) ||
  [...lineage(state, box.id), ...subtree(state, box.id)].some(
    ({ name, states }) => states.keyshortcuts ?? KEY_COMBINATION.test(name),
  );

function isNotice({ after, opened }: Transition, event: EventOf<"shown">): boolean {
  const { node, text, controls, floating, spinning, progressBar } = event;
  if (text === "" || controls > MOST_CONTROLS || (controls === 0 && (!floating || spinning || progressBar)))
    return false;
  return !opened.some(({ kind, node: layer }) => /modal|veil|menu|listbox/.test(kind) && contains(after, node, layer));
}

/** What an activation shows while it leaves a timer or an animation running. A region that its control says it shows is no notice. */
const timedNotices = stepDomain("timedNotices", (step): Notice[] => {
  const { after, shown, observation, viewReplaced } = step;
  const invoker = activationOf(step)?.control;
  const startsTimer = observation.pending ?? observation.beganInterval;
  if (!invoker || !(startsTimer || shown.some(({ counting }) => counting)) || viewReplaced) return [];
  if (invoker.role === "tab" || (invoker.states.expanded ?? invoker.states.haspopup)) return [];
  return shown.flatMap((event) => {
    const box = after.nodes.get(event.node);
    if (!box || contains(after, invoker.id, box.id) || !isNotice(step, event)) return [];
    const offers = subtree(after, box.id).filter((node) => isOffer(node, event.text));
    const shortcutTo = statesShortcut(after, box, event.text) ? offers[0] : undefined;
    const dueMs = (after.page.clockMs ?? 0) - observation.afterMs + ENOUGH_MS;
    return [{ invoker, box, text: event.text, offers, shortcutTo, dueMs }];
  });
});

/** Unknown if a key may have closed it, or something else has come in its place, as a result does after "Saving…". */
const expired = outcomeAtom("expired", (step, box: NodeFacts, shortcutTo: NodeFacts | undefined, dueMs: number) => {
  const { before, after, observation } = step;
  if (!isShown(before, box.id) || isShown(after, box.id) || (after.page.clockMs ?? 0) >= dueMs) return false;
  const gone = observation.events.find((event) => event.type === "hidden" && contains(before, event.node, box.id));
  const place = gone?.type === "hidden" ? gone.parent : box.parent;
  const isReplaced = observation.events.some(
    (event) => event.type === "shown" && hasSubstance(event) && after.nodes.get(event.node)?.parent === place,
  );
  const hadItsChance = !shortcutTo || contains(before, box.id, before.focus?.node);
  return ((isUnprompted(step) || gone?.background !== undefined) && !isReplaced && hadItsChance) || undefined;
});

const isOfferedElsewhere = (state: State, { box }: Notice, offer: NodeFacts): boolean =>
  tabStops(state).some(
    ({ id, name, href }) => !contains(state, box.id, id) && (offer.href ? href === offer.href : name === offer.name),
  );

function nextTry({ shortcutTo, dueMs }: Notice, state: State, done: number): Action | undefined {
  if (shortcutTo && done === 0) return { focus: locatorOf(state, shortcutTo) };
  const leftMs = dueMs - (state.page.clockMs ?? 0);
  return done < MOST_WAITS ? { idle: leftMs > LONG_WAIT_MS + OVERRUN_MS ? LONG_WAIT_MS : SHORT_WAIT_MS } : undefined;
}

export const timedControlStays = property({
  id: "timed-control-stays",
  tier: "review",
  basis: "wcag",
  wcag: ["2.2.1"],
  title: "A notice stays long enough to be reached and read",
  problem: "Notice goes by itself",
  severity: "moderate",
  causes: ["change", "handler"],
  harm: "By the time that a keyboard or screen-reader user gets to the notice, it has gone, and what it offered with it.",
  fix: "Keep a notice that has a control until it is closed, or offer the same elsewhere. Put a plain message in a live region.",
  example: "if (!toast.action) setTimeout(() => toast.remove(), 5000);",
  appliesTo: timedNotices,
  expects: ({ box, shortcutTo, dueMs }) => next(not(within(ENOUGH_MS, expired(box, shortcutTo, dueMs)))),
  exceptions: {
    announced: {
      reason: "It is a plain status, with no control but one that closes it, and it was announced or took focus.",
      applies: ({ box, offers }, step) =>
        offers.length === 0 && (isAnnounced(step) || contains(step.after, box.id, step.after.focus?.node)),
    },
    elsewhere: {
      reason: "The page has a lasting control for each thing that the notice offers.",
      applies: (notice, { after }) =>
        notice.offers.length > 0 && notice.offers.every((offer) => isOfferedElsewhere(after, notice, offer)),
    },
  },
  experiment: {
    next: nextTry,
    anyTime: true,
    sample: ({ box, offers }) => `${box.place} ${offers.length}`,
  },
  target: ({ box, offers }) => offers[0] ?? box,
  explain: ({ invoker, text, offers: [offer] }) =>
    `The notice ${quote(text)}, which ${describe(invoker)} showed, went by itself within 20 seconds. ${
      offer
        ? `Check that a keyboard user has time to reach ${describe(offer)}.`
        : "Check that there is time to read it."
    }`,
  yieldsTo: ["change-announced"],
});
