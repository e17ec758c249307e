/** Picks an item from a native list, a combobox, a menu, or a group that is always on show. */

import type { Control } from "../../core/journey/control.ts";
import { REDACTED } from "../../core/privacy/marks.ts";
import type { Choices } from "../../core/protocol/observer.ts";
import { capitalise, describe, quote } from "../../core/trace/describe.ts";
import { locate, locatorKey, locatorOf } from "../../core/trace/locate.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { isComposite, isControl, isField, MENU_ITEM_ROLES, takesText } from "../../core/trace/roles.ts";
import type { State } from "../../core/trace/state.ts";
import { contains, nodeAt } from "../../core/trace/tree.ts";
import type { Session } from "../session/session.ts";
import type { Device, Leg } from "./device.ts";
import { matching, named, nearest, onShow } from "./match.ts";
import type { Seeker } from "./seeker.ts";
import { selectAll } from "./select-all.ts";
import { Stuck } from "./stuck.ts";
import { typeText } from "./typing.ts";

/** Further than this, people type the option's name. */
const MOST_ARROWS = 3;

export interface Means {
  session: Session;
  device: Device;
  seeker: Seeker;
  /** The native lists that the journey has chosen from. */
  chosenFrom: Set<string>;
}

/** An item's name as the page is observed to have it, and as the journey wrote it. They differ if it holds a secret. */
interface Wanted {
  name: string;
  written: string;
  /** In a `<select multiple>`, it takes the place of what earlier steps chose. */
  replaces: boolean;
}

const isItem = ({ role }: NodeFacts): boolean =>
  ["option", "radio", "tab", "treeitem", "gridcell"].includes(role) || MENU_ITEM_ROLES.has(role);

/**
 * An arrow has opened the list, as it does on macOS and in a customizable select. `steps` lead from the selected option
 * to the wanted one.
 */
async function chooseInPicker(session: Session, list: NodeFacts, label: string, steps: number): Promise<void> {
  // A picker that the system draws may take no keys of ours, but a closed list follows what is typed everywhere.
  if (session.state.focus?.node === list.id) {
    await session.press("Escape");
    await session.act({ text: label });
    return;
  }
  for (let step = 0; step < Math.abs(steps); step++) await session.press(steps > 0 ? "ArrowDown" : "ArrowUp");
  await session.press("Enter");
}

const hasOpened = (state: State, list: NodeFacts): boolean =>
  state.focus?.node === list.id ? state.focus.pickerOpen === true : contains(state, list.id, state.focus?.node);

/** With this key held, arrows leave the selection as it is, and Space adds to it. */
const keepingKey = (): string => (navigator.userAgent.includes("Macintosh") ? "Meta" : "Control");

async function addToSelection(session: Session, wanted: number, count: number): Promise<void> {
  const [end, arrow, steps] =
    wanted < count / 2 ? ["Home", "ArrowDown", wanted] : ["End", "ArrowUp", count - 1 - wanted];
  for (const key of [end, ...Array<string>(steps).fill(arrow), "Space"]) await session.press(`${keepingKey()}+${key}`);
}

/** The list stays closed where its keys work that way. */
async function chooseNatively(
  { session, device, chosenFrom }: Means,
  first: NodeFacts,
  { name, replaces }: Wanted,
  leg: Leg,
): Promise<void> {
  const locator = locatorOf(session.state, first);
  let list = first;
  const hasFocus = (): boolean => session.state.focus?.node === list.id;
  const read = async (): Promise<Choices> => {
    // A page may draw the list anew at each change, and give it focus again.
    const present = nodeAt(session.state, list.id) ? undefined : locate(session.state, locator);
    if (present && present.id === session.state.focus?.node) list = present;
    return (await session.link.portOf(list.id)?.call("choices", list.id)) ?? { labels: [], selected: -1 };
  };
  const { labels, selected, several = [] } = await read();
  const [label, ...others] = new Set(named(labels, name, String));
  if (label === undefined) {
    const listed = nearest(labels, name, String).map(quote).join(", ");
    throw new Stuck(
      "astray",
      `${capitalise(describe(list))} has no option ${quote(name)}. The nearest are: ${listed}.`,
    );
  }
  if (others.length > 0) {
    const listed = nearest([label, ...others], name, String)
      .map(quote)
      .join(", ");
    throw new Stuck("astray", `${others.length + 1} options match, among them ${listed}. Give the whole name.`);
  }
  const wanted = labels.indexOf(label);
  await device.goTo(list, leg);
  const isFurther = !replaces && several.length > 0 && chosenFrom.has(locatorKey(locator));
  chosenFrom.add(locatorKey(locator));
  if (isFurther) {
    if (!several.includes(wanted)) await addToSelection(session, wanted, labels.length);
    const { several: now } = await read();
    if (!now || [...several, wanted].every((at) => now.includes(at))) return;
    throw new Stuck("blocked", `Keys do not add ${quote(label)} to what is chosen in ${describe(list)}.`);
  }
  // No arrow is needed to get to the first of several, and the others would then stay selected.
  if (several.length > 1) await session.press("Home");
  if (Math.abs(wanted - (several.length > 1 ? 0 : selected)) > MOST_ARROWS && !label.includes(REDACTED)) {
    await session.act({ text: label });
    const { selected: now, labels: left } = await read();
    if (!hasFocus() && left.includes(label) && left[now] !== label) {
      throw new Stuck("blocked", `Focus leaves ${describe(list)} before keys get to ${quote(label)}.`);
    }
  }
  // A list that acts at once on a change may have gone by now.
  for (let at = (await read()).selected; at !== wanted && hasFocus(); ) {
    await session.press(at < wanted ? "ArrowDown" : "ArrowUp");
    const opens = hasOpened(session.state, list);
    if (opens) await chooseInPicker(session, list, label, wanted - at);
    const { selected: now, labels: left } = await read();
    const isLost = opens ? left.length > 0 && now !== wanted : !hasFocus() && Math.abs(wanted - at) > 1;
    if (now === at || isLost) throw new Stuck("blocked", `Arrows do not get to ${quote(label)} in ${describe(list)}.`);
    // A style may hide an option, and the arrows then pass over it.
    if (hasFocus() && now >= 0 && (at - wanted) * (now - wanted) < 0) {
      throw new Stuck("astray", `${capitalise(describe(list))} does not offer ${quote(label)}: arrows pass over it.`);
    }
    at = now;
  }
}

export async function choose(means: Means, wanted: Wanted, from: Control | undefined, leg: Leg): Promise<void> {
  const { session, device, seeker } = means;
  const { name, written } = wanted;
  const holder = from && (await seeker.find(from));
  if (holder?.tag === "select") return chooseNatively(means, holder, wanted, leg);
  if (!holder || isComposite(holder) || !(isControl(holder) || isField(holder))) {
    const item = await seeker.find(
      { name },
      (node) => isItem(node) && (!holder || contains(session.state, holder.id, node.id)),
    );
    await device.goTo(item, leg);
    return device.pick(item, leg);
  }
  const before = new Set(
    holder.states.expanded === "true"
      ? []
      : onShow(session.state)
          .filter(isItem)
          .map(({ id }) => id),
  );
  const isOffered = (node: NodeFacts): boolean => isItem(node) && !before.has(node.id);
  const isListed = (): boolean => matching(session.state, { name }, onShow(session.state).filter(isOffered)).length > 0;
  await device.open(holder, leg);
  if (takesText(holder) && !isListed()) {
    if (holder.field?.filled) await selectAll(session);
    await typeText(session, written.replace(/\*$/, ""));
  }
  await device.pick(await seeker.find({ name }, isOffered), leg);
}
