/** What a screen reader would say. It is a simulation: real ones differ in their words and their order. */

import { activeItem, compositeOf, itemsOf } from "./composite.ts";
import { roleInWords } from "./describe.ts";
import type { NodeFacts, States } from "./node.ts";
import type { PageFacts } from "./observation.ts";
import { plural } from "./plural.ts";
import { isContext, isGrid, takesText } from "./roles.ts";
import type { Transition } from "./state.ts";
import { allNodes, contains, isExposed, lineage, nodeAt, type Tree } from "./tree.ts";

const STATE_WORDS: Readonly<Partial<Record<keyof States, Readonly<Record<string, string>>>>> = {
  checked: { true: "checked", false: "not checked", mixed: "partly checked" },
  pressed: { true: "pressed", false: "not pressed", mixed: "partly pressed" },
  expanded: { true: "expanded", false: "collapsed" },
  selected: { true: "selected" },
  disabled: { true: "unavailable" },
  readonly: { true: "read only" },
  required: { true: "required" },
  invalid: { true: "invalid entry" },
  busy: { true: "busy" },
};

function stateWords({ states, field, role }: NodeFacts): string[] {
  // The browser calls a required choice invalid until it is made, but not a required text field while it is empty.
  const spoken: States = field?.refused && states.checked ? { ...states, invalid: "true" } : states;
  const words = Object.entries(STATE_WORDS).map(([name, byValue]) => byValue[spoken[name as keyof States] ?? ""]);
  const { current, sort, haspopup, level, valuetext, valuenow } = states;
  return [
    valuetext ?? valuenow ?? field?.value,
    ...words,
    current && (current === "true" ? "current" : `current ${current}`),
    sort && sort !== "none" && `sorted ${sort}`,
    haspopup && role !== "combobox" && `opens ${haspopup === "true" ? "menu" : haspopup}`,
    level && `level ${level}`,
  ].filter((word): word is string => typeof word === "string" && word !== "");
}

function positionWords(tree: Tree, node: NodeFacts): string | undefined {
  const { posinset, setsize } = node.states;
  if (posinset && setsize) return `${posinset} of ${setsize}`;
  const widget = compositeOf(tree, node.parent);
  if (node.radioGroup === undefined && (!widget || isGrid(widget) || widget.role === "toolbar")) return undefined;
  const set =
    node.radioGroup === undefined && widget
      ? itemsOf(tree, widget)
      : allNodes(tree).filter(({ radioGroup }) => radioGroup === node.radioGroup);
  const peers = set.filter(({ states }) => states.level === node.states.level);
  const index = peers.findIndex(({ id }) => id === node.id);
  return index < 0 ? undefined : `${index + 1} of ${peers.length}`;
}

/** ARIA has no role for these, and browsers give them one of their own. */
const KINDS = new Map(
  Object.entries({
    iframe: "frame",
    video: "video",
    audio: "audio",
    password: "password field",
    date: "date field",
    time: "time field",
    month: "month field",
    week: "week field",
    "datetime-local": "date and time field",
    color: "colour button",
    file: "file button",
  }),
);

function kindWords({ role, tag, field }: NodeFacts): string | undefined {
  const isPlain = role === "generic" || role === "none";
  if (isPlain) return KINDS.get(tag);
  return ((role === "textbox" || role === "button") && KINDS.get(field?.type ?? "")) || roleInWords(role);
}

function placeholderWords(node: NodeFacts): string | undefined {
  const { filled, placeholder } = node.field ?? {};
  return takesText(node) && !filled && placeholder !== node.name ? placeholder : undefined;
}

/** Its name, role, states, position, description and placeholder. */
export function utteranceOf(tree: Tree, node: NodeFacts): string {
  const words = [
    node.name || (!isContext(node) && node.text),
    node.name && node.role === "combobox" && node.text,
    kindWords(node),
    ...stateWords(node),
    positionWords(tree, node),
    node.description,
    placeholderWords(node),
  ];
  return words.filter(Boolean).join(", ");
}

export const titleWords = ({ title }: PageFacts): string => [title, "document"].filter(Boolean).join(", ");

export function collectionWords({ role, name, size }: { role: "list" | "table"; name: string; size: number }): string {
  const unit = role === "list" ? "item" : "row";
  return [name, role, plural(size, unit)].filter(Boolean).join(", ");
}

const isHeader = ({ role }: NodeFacts): boolean => role === "columnheader" || role === "rowheader";

/** A header's name is that of the control in it, which is said next. */
const contextWords = (tree: Tree, node: NodeFacts): string =>
  isHeader(node) ? [roleInWords(node.role), ...stateWords(node)].join(", ") : utteranceOf(tree, node);

function focusSpeech({ before, after, altered }: Transition): string[] {
  const [from, to] = [activeItem(before, before.focus?.node), activeItem(after, after.focus?.node)];
  if (!to || !isExposed(after, to.id)) return [];
  if (from?.id !== to.id) {
    const entered = lineage(after, to.parent).filter(
      (node) => (isContext(node) || isHeader(node)) && !contains(before, node.id, from?.id),
    );
    return [...entered.reverse().map((node) => contextWords(after, node)), utteranceOf(after, to)].filter(Boolean);
  }
  const change = altered.find((each) => each.to.id === to.id);
  if (!change) return [];
  const said = stateWords(change.from);
  const news = [
    change.from.name !== to.name && to.name,
    ...stateWords(to).filter((word) => !said.includes(word)),
    change.from.description !== to.description && to.description,
  ];
  return [news.filter(Boolean).join(", ")].filter(Boolean);
}

/** The name of such a region is said with its message. */
const LIVE_ROLES = ["alert", "status", "log"];

export function speechOf(step: Transition): string[] {
  if ("probe" in step.action || "condition" in step.action) return [];
  const title = step.observation.keyframe ? [titleWords(step.after.page)] : [];
  const announced = step.announcements.map(({ node, text }) => {
    const region = nodeAt(step.after, node);
    const isNamed = region?.name && LIVE_ROLES.includes(region.role) && !text.includes(region.name);
    return isNamed ? `${region.name}, ${text}` : text;
  });
  return [...title, ...focusSpeech(step), ...announced];
}
