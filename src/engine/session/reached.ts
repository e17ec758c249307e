/** The controls that keys have got to in one run, by any route. */

import { isArrow, type Locator } from "../../core/trace/action.ts";
import { activeItem } from "../../core/trace/composite.ts";
import { labelOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isComposite } from "../../core/trace/roles.ts";
import { focused, type State, type Transition } from "../../core/trace/state.ts";
import { contains, holdsTabStop, lineage } from "../../core/trace/tree.ts";

const keyOf = (signature: string, name: string): string => `${signature} ${name}`;

export class Reached {
  readonly #controls = new Set<string>();
  /** The composites that keys got into while they had no Tab stop. */
  readonly #enteredWithoutStop = new Set<string>();
  /** The places of like controls that arrows move among. */
  readonly #rovingGroups = new Set<string>();
  /** A script put focus where keys could not, so where keys go from there proves nothing. */
  #isBeyondReach = false;

  note({ action, before, after }: Transition, isInDoubt: (control: Locator) => boolean): void {
    if ("focus" in action) {
      const { signature, name } = action.focus;
      this.#isBeyondReach = isInDoubt(action.focus) && !this.#controls.has(keyOf(signature, name));
    }
    if ("load" in action) this.#isBeyondReach = false;
    if (!("key" in action) || this.#isBeyondReach) return;
    const [from, item] = [focused(before), activeItem(after, after.focus?.node)];
    for (const node of lineage(after, item?.id).filter((each) => each === item || isComposite(each))) {
      this.#controls.add(keyOf(node.signature, labelOf(node)));
      if (isComposite(node) && !holdsTabStop(before, node.id) && !contains(before, node.id, from?.id))
        this.#enteredWithoutStop.add(keyOf(node.signature, labelOf(node)));
    }
    if (isArrow(action) && item && from?.place === item.place && from.id !== item.id)
      this.#rovingGroups.add(item.place);
  }

  /** `state` is the one in which it seemed out of reach. */
  has(control: NodeFacts, state: State): boolean {
    // That keys got into a widget by its Tab stop says nothing of a state in which it has lost that stop.
    if (isComposite(control) && !holdsTabStop(state, control.id))
      return this.#enteredWithoutStop.has(keyOf(control.signature, labelOf(control)));
    const isRovedTo = control.focusable === true && this.#rovingGroups.has(control.place);
    return isRovedTo || this.#controls.has(keyOf(control.signature, labelOf(control)));
  }
}
