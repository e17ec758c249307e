/** Puts a page under a display condition, and measures what its layout loses by that. */

import { layerInUse, sceneOf } from "../../../core/model/conditions.ts";
import { isOperablePopup } from "../../../core/model/layers.ts";
import type { Action } from "../../../core/trace/action.ts";
import type { DisplayCondition } from "../../../core/trace/conditions.ts";
import type { Loss } from "../../../core/trace/measured.ts";
import type { NodeId } from "../../../core/trace/node.ts";
import { extend, type Observation } from "../../../core/trace/observation.ts";
import { fold, type State } from "../../../core/trace/state.ts";
import { pause } from "../../driver/waiting.ts";
import type { InputTarget } from "../probes.ts";

/** A page may lay itself out by script some time after its size has changed. A loss must outlast this. */
const RELAYOUT_MS = 400;

export async function setDisplay(
  { tab, link }: Pick<InputTarget, "tab" | "link">,
  condition: DisplayCondition | undefined,
): Promise<void> {
  await tab.emulate(condition === "spacing" ? undefined : condition);
  await link.top?.call("spaceText", condition === "spacing");
}

/** A modal's box may be drawn by the element round it. The wrapper of a popup may fill the window. */
function scopeOf(state: State): { scope: NodeId | undefined; isPopup: boolean } {
  const layer = layerInUse(state);
  const isPopup = layer !== undefined && isOperablePopup(layer);
  return { scope: layer && !isPopup ? layer.wrapper : sceneOf(state)?.id, isPopup };
}

export async function changeDisplay(
  input: InputTarget,
  before: State,
  action: Action,
  condition: DisplayCondition | undefined,
): Promise<Observation> {
  const { link, observe } = input;
  const isMeasured = condition === "zoom" || condition === "spacing";
  await link.top?.call("beginCondition", isMeasured ? scopeOf(before).scope : undefined);
  await setDisplay(input, condition);
  let observation = await observe();
  const measure = async (): Promise<Loss[] | undefined> => {
    const { after } = fold(before, { action, observation });
    const { scope, isPopup } = scopeOf(after);
    const isSameScene = (layerInUse(before) === undefined) === (layerInUse(after) === undefined);
    await link.top?.call("rereadPage");
    const losses =
      isMeasured && isSameScene && scope !== undefined
        ? await link.top?.call("layoutLosses", { scope, isPopup, condition })
        : undefined;
    observation = extend(observation, await observe());
    return losses;
  };
  let losses = await measure();
  if (losses?.some(({ excuse }) => excuse !== "two-dimensional" && excuse !== "shown-elsewhere")) {
    await pause(RELAYOUT_MS);
    observation = extend(observation, await observe());
    losses = await measure();
  }
  return { ...observation, measured: losses && { losses } };
}
