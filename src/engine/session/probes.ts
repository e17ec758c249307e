/** Actions that are no keys: the pointer, a pixel comparison, and focus set by script. */

import { tabStops } from "../../core/model/focus.ts";
import type { Aim, Point, Surroundings } from "../../core/protocol/observer.ts";
import { layerOf } from "../../core/trace/layers.ts";
import type { NodeId } from "../../core/trace/node.ts";
import { extend, type Observation } from "../../core/trace/observation.ts";
import type { State } from "../../core/trace/state.ts";
import { contains } from "../../core/trace/tree.ts";
import type { Area, Driver } from "../driver/driver.ts";
import type { Camera } from "./camera.ts";
import type { PageLink } from "./page-link.ts";
import { lookDifferent } from "./pixels.ts";

export interface InputTarget {
  tab: Driver;
  link: PageLink;
  camera: Camera;
  /** As it was before the action. */
  state: State;
  /** The quick settle. */
  observe(): Promise<Observation>;
}

/** Outside the viewport, so that nothing stays hovered. */
const AWAY = { x: -10, y: -10 };

/** What our own preparations changed is no effect of the probe. */
export const asBackground = (observation: Observation): Observation => ({
  ...observation,
  events: observation.events.map((event) => ({ ...event, background: "surely" })),
});

/** Elements that came or went, such as a ripple, are no change of style. */
const differInStyle = (before: string[] | undefined, after: string[] | undefined): boolean =>
  before !== undefined && before.length === after?.length && before.join() !== after.join();

/** A click that has plainly acted needs no comparison of looks. */
const mayOnlyRestyle = ({ keyframe, events }: Observation): boolean =>
  !keyframe && !events.some(({ type }) => type === "text-gained" || type === "reorder");

/** The looks of `box` are compared before and after a click, each time with the pointer away. */
export async function point(
  { tab, link, camera, observe }: InputTarget,
  node: NodeId,
  kind: "click" | "hover",
  box?: NodeId,
): Promise<Observation> {
  const aim = async (purpose: Aim): Promise<Point | undefined> =>
    camera.inTopViewport(node, await link.portOf(node)?.call("aim", node, purpose));
  const readLooks = async (): Promise<string[] | undefined> =>
    box === undefined ? undefined : link.portOf(box)?.call("looks", box);
  const first = await aim(kind === "click" ? "approach" : "hover");
  if (!first) return asBackground(await observe());
  // Scrolling to it may have brought rows or a button, which are no effect of hovering.
  const scrolled = kind === "hover" ? asBackground(await observe()) : undefined;
  let looks = await readLooks();
  const mayBeRestyled = async (): Promise<boolean> =>
    looks !== undefined && looks.join() !== (await readLooks())?.join();
  await tab.arm();
  await tab.hover(first);
  let hovered = await observe();
  if (scrolled) return { ...extend(scrolled, hovered), probe: true };
  // A highlight that hovering leaves behind is no effect of the click.
  if (await mayBeRestyled()) {
    await withdrawPointer(tab);
    hovered = extend(hovered, await observe());
    looks = await readLooks();
    await tab.hover(first);
    hovered = extend(hovered, await observe());
  }
  // Hovering may have moved it, or put something over it.
  const spot = await aim("click");
  if (!spot) {
    await withdrawPointer(tab);
    return asBackground(hovered);
  }
  await tab.click(spot);
  const answer = await observe();
  const clicked = { ...extend(asBackground(hovered), answer), probe: true };
  await withdrawPointer(tab);
  if (!mayOnlyRestyle(answer) || !(await mayBeRestyled())) return clicked;
  const left = extend(clicked, await observe());
  return { ...left, looksChanged: differInStyle(looks, await readLooks()) || undefined };
}

/** How far a handle is dragged that has no other like it. */
const LONE_DRAG = { x: 60, y: 40 };

/** Drags the handle a little past the middle of the next one like it. */
export async function drag(
  { tab, link, camera, observe }: InputTarget,
  node: NodeId,
  next?: NodeId,
): Promise<Observation> {
  const from = await camera.inTopViewport(node, await link.portOf(node)?.call("aim", node, "hover"));
  const [start, goal] = [await camera.rectOf(node), next === undefined ? undefined : await camera.rectOf(next)];
  const prepared = asBackground(await observe());
  if (!from || !start) return prepared;
  const to = goal
    ? {
        x: goal.x + goal.width * (0.5 + Math.sign(goal.x - start.x) / 4),
        y: goal.y + goal.height * (0.5 + Math.sign(goal.y - start.y) / 4),
      }
    : { x: from.x + LONE_DRAG.x, y: from.y + LONE_DRAG.y };
  await tab.drag(from, to);
  const dragged = extend(prepared, await observe());
  await withdrawPointer(tab);
  return { ...dragged, probe: JSON.stringify((await camera.rectOf(node)) ?? start) !== JSON.stringify(start) };
}

export const withdrawPointer = (tab: Driver): Promise<void> => tab.hover(AWAY);

export async function setFocus({ tab, link, observe }: InputTarget, node: NodeId): Promise<Observation> {
  await tab.arm();
  await link.portOf(node)?.call("focus", node, true);
  return observe();
}

/**
 * Where focus can wait while the control is pictured without it. A dialog or a popup may close when focus leaves it.
 * One that has no other Tab stop may show the control's focus on its own box, so it will not do.
 */
function waitingPlace({ state, link }: InputTarget, node: NodeId): NodeId | undefined {
  const box = layerOf(state, node)?.node;
  const isRoundIt = box !== undefined && box !== node && contains(state, box, node);
  const hasOtherStop = isRoundIt && tabStops(state).some(({ id }) => id !== node && contains(state, box, id));
  return hasOtherStop && link.portOf(box) === link.portOf(node) ? box : undefined;
}

type Measure = (area: Area, withFocus: string, without: string) => Promise<void>;

/**
 * The page hears focus leave and return, because many indicators are drawn by script. A large card is compared only if
 * its own style changes with focus, since much else in it may move.
 */
async function pictureTwice(
  input: InputTarget,
  node: NodeId,
  surroundings: Surroundings | undefined,
  measure?: Measure,
): Promise<Observation> {
  const { tab, link, camera, observe } = input;
  const port = link.portOf(node);
  const near = await camera.inTopViewport(node, surroundings?.near);
  const card = await camera.inTopViewport(node, surroundings?.card);
  let observation = await observe();
  if (!near || near.width * near.height === 0 || observation.focus?.node !== node) return asBackground(observation);
  const picture = async (area: Area) => ({ area, withFocus: await tab.screenshot("png", area) });
  const ofNear = await picture(near);
  const ofCard = card && { ...(await picture(card)), look: await port?.call("cardLook", node) };
  const box = waitingPlace(input, node);
  if (box !== undefined) {
    await port?.call("restFocus", box);
    observation = extend(observation, await observe());
  }
  // The box may pass focus on to a control.
  if (box === undefined || observation.focus?.node !== box) {
    await port?.call("focus", undefined, false);
    observation = extend(observation, await observe());
  }
  const isBlurred = !observation.focus || [box, link.holderOf(node)].includes(observation.focus.node);
  const { area, withFocus } = ofCard && ofCard.look !== (await port?.call("cardLook", node)) ? ofCard : ofNear;
  const without = isBlurred ? await tab.screenshot("png", area) : undefined;
  if (without) await measure?.(area, withFocus, without);
  await port?.call("focus", node, false);
  return {
    ...asBackground(extend(observation, await observe())),
    probe: without === undefined ? undefined : await lookDifferent(withFocus, without),
  };
}

/** Compares the node's surroundings with focus and without, while what moves there by itself stands still. */
export async function comparePixels(input: InputTarget, node: NodeId, measure?: Measure): Promise<Observation> {
  const port = input.link.portOf(node);
  const surroundings = await port?.call("holdStill", node);
  const observation = await pictureTwice(input, node, surroundings, measure);
  if (!surroundings?.wasMoving) return observation;
  await port?.call("letMove");
  return { ...observation, amidMotion: true };
}
