import { next, not, until } from "../../ltl/formula.ts";
import { handlesLike, rearranges } from "../../model/drag.ts";
import { hasSideEffect } from "../../model/effect.ts";
import { opensOrClosesLayer } from "../../model/layers.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { enclosing, marksSection } from "../../model/widgets.ts";
import { type Action, keyOf, probeOf } from "../../trace/action.ts";
import { eventsOf } from "../../trace/change.ts";
import { compositeOf } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { isInFront } from "../../trace/layers.ts";
import { locate, locatorOf } from "../../trace/locate.ts";
import type { NodeFacts } from "../../trace/node.ts";
import { RANGE_ROLES } from "../../trace/roles.ts";
import type { State, Transition } from "../../trace/state.ts";
import { allNodes, closest, contains, isDisabled, isShown, subtree } from "../../trace/tree.ts";
import { type Lead, property } from "../property.ts";

/** So many kinds of handle are dragged in one state, and so many controls of an item are tried. */
const TRIED_HANDLES = 4;
const TRIED_CONTROLS = 5;

const MOVING_KEYS = ["Alt+ArrowDown", "Control+ArrowDown", "Control+Shift+ArrowDown", "Shift+ArrowDown"];
/** Picks the item up, moves it either way, and puts it down. */
const carryWith = (key: string): string[] => [key, "ArrowDown", "ArrowRight", key];

const scrolls = ({ observation }: Transition): boolean => eventsOf(observation, "scroll").length > 0;

/** What is grabbed and only slides is a map or a carousel, so a new position counts where the cursor promises one. */
const dragMoves = (step: Transition, handle: NodeFacts): boolean =>
  rearranges(step) || (handle.suggestsDrag === "move" && step.observation.probe === true && !scrolls(step));

/** The box that the handle has to itself, such as its row or card. A lone handle belongs to the box next round it. */
function itemOf(state: State, handle: NodeFacts, handles: NodeFacts[]): NodeFacts {
  const boxes = enclosing(state, handle);
  if (handles.length < 2) return boxes[0] && !marksSection(boxes[0]) ? boxes[0] : handle;
  return boxes.findLast((box) => !handles.some(({ id }) => id !== handle.id && contains(state, box.id, id))) ?? handle;
}

/** The controls of the item and, where items can be selected, the buttons beside their list. */
function controlsFor(state: State, item: NodeFacts): NodeFacts[] {
  const list = compositeOf(state, item.id);
  const isButton = ({ id, role }: NodeFacts): boolean => role === "button" && !contains(state, list?.id, id);
  const box = list && enclosing(state, list).find(({ id }) => subtree(state, id).some(isButton));
  const holder = list?.tabbable ? [list] : [];
  return [...holder, ...subtree(state, item.id), ...subtree(state, box?.id).filter(isButton)].filter(
    ({ id, tabbable, focusable, risk, field, tag }) =>
      (tabbable || (focusable && list)) && !risk && (!field || tag === "select") && !isDisabled(state, id),
  );
}

function keysFor(state: State, control: NodeFacts, handle: NodeFacts): string[] {
  if (control.tag === "select" || control.role === "link") return ["ArrowDown", ...MOVING_KEYS];
  if (control.role === "button" && !contains(state, control.id, handle.id)) return carryWith("Enter");
  return [...MOVING_KEYS, ...carryWith("Space"), ...carryWith("Enter")];
}

const effectiveDrags = stepDomain("effectiveDrags", (step) => {
  const { before, after } = step;
  const drag = probeOf(step.action, "drag");
  const dragged = drag && locate(before, drag.target);
  if (!dragged || step.observation.probe === undefined || !dragMoves(step, dragged)) return [];
  // The first item has room to move down or on.
  const handles = handlesLike(after, dragged);
  const [handle = dragged] = handles;
  const item = itemOf(after, handle, handles);
  const controls = controlsFor(after, item).slice(0, TRIED_CONTROLS);
  const tries = controls.flatMap((control): Action[] => [
    { focus: locatorOf(after, control) },
    ...keysFor(after, control, handle).map((key) => ({ key })),
  ]);
  return [{ dragged, item, controls, tries }];
});

/** Unknown if the key opened a layer, which may offer a move, or sent a write whose answer may make one. */
const keyMoves = outcomeAtom("keyMoves", (step) => {
  const { action, before, after, altered } = step;
  if (!keyOf(action) || keyOf(action)?.endsWith("Tab")) return false;
  const isSameFocus = before.focus !== undefined && before.focus.node === after.focus?.node;
  const slides =
    isSameFocus && !scrolls(step) && JSON.stringify(before.focus?.rect) !== JSON.stringify(after.focus?.rect);
  const resizes = altered.some(({ from, to }) => from.states.valuenow !== to.states.valuenow);
  if (rearranges(step) || resizes || (slides && /Arrow/.test(keyOf(action) ?? ""))) return true;
  const mayLeadOn = (keyOf(action) !== "Escape" && opensOrClosesLayer(step)) || hasSideEffect(step, "blocked-write");
  return mayLeadOn ? undefined : false;
});

/** Escape ends the experiment, and drops whatever is still held. */
const allTried = outcomeAtom(
  "allTried",
  ({ action, after }, controls: NodeFacts[]) =>
    controls.length === 0 || (keyOf(action) === "Escape" && controls.every(({ id }) => after.pressed.has(id))),
);

/** `range-arrows` has the thumbs of sliders and splitters. */
function leadsIn(state: State): Lead[] {
  const handles = allNodes(state).filter(
    ({ id, suggestsDrag, fencedOut }) =>
      suggestsDrag &&
      !fencedOut &&
      isShown(state, id) &&
      isInFront(state, id) &&
      !subtree(state, id).some(({ role }) => role === "slider") &&
      !closest(state, id, ({ role, focusable }) => RANGE_ROLES.has(role) && focusable),
  );
  return [...Map.groupBy(handles, ({ place }) => place)].slice(0, TRIED_HANDLES).map(([place, [first]]) => ({
    sample: `drag ${place}`,
    action: { probe: { kind: "drag", target: locatorOf(state, first as NodeFacts) } },
  }));
}

export const dragHasKeyboardAlternative = property({
  id: "drag-has-keyboard-alternative",
  tier: "review",
  basis: "wcag",
  wcag: ["2.1.1"],
  title: "What dragging does, keys can do",
  problem: "Only dragging moves it",
  severity: "serious",
  causes: ["click-listener"],
  harm: "A keyboard or screen-reader user cannot reorder, move or resize it at all.",
  fix: "Add buttons or a menu that move the item, or make its handle a button that Space picks up and the arrows move.",
  example: '<button aria-label="Move Ferns down" onclick="moveDown(ferns)">↓</button>',
  appliesTo: effectiveDrags,
  expects: ({ controls }) => next(until(not(allTried(controls)), keyMoves())),
  exceptions: {
    menu: {
      reason: "The item has a menu, a stated shortcut or a field for a number, any of which may move it.",
      applies: ({ item }, { after }) =>
        subtree(after, item.id).some(
          ({ states, role }) => states.haspopup ?? states.keyshortcuts ?? role === "spinbutton",
        ),
    },
  },
  experiment: {
    leads: leadsIn,
    next: ({ tries }, { via }, done) =>
      done > 0 && via && opensOrClosesLayer(via) ? undefined : [...tries, { key: "Escape" }][done],
  },
  target: ({ dragged }) => dragged,
  explain: ({ dragged, controls }) =>
    `Dragging ${describe(dragged)} moves or resizes something, and ${
      controls.length > 0
        ? "no key on the controls beside it did so"
        : "there is no button or Tab stop beside it that could"
    }. Check that the keyboard has another way.`,
});
