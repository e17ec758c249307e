/** Selectors for people and for other tools. ` >>> ` steps into a shadow root. */
import { builtin, tagOf } from "./builtin.ts";
import { shadowOf } from "./flat-tree.ts";
import { above, type Entry } from "./mirror.ts";

/** Ids with digits or punctuation in them tend to be generated afresh at each load. */
const WRITTEN_ID = /^[a-z][a-z_-]*$/i;

const LONGEST_PATH = 40;

export function selectorOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const parts: string[] = [];
  for (let each: Element | null = element; each && parts.length < LONGEST_PATH; each = builtin(each, "parentElement")) {
    const [id, tag] = [each.getAttribute("id") ?? "", CSS.escape(tagOf(each))];
    if (WRITTEN_ID.test(id) && root.querySelectorAll(`#${id}`).length === 1) {
      parts.unshift(`#${id}`);
      break;
    }
    const alike = [...(each.parentNode?.childNodes ?? [])].filter((node) => node.nodeName === each?.nodeName);
    parts.unshift(alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(each) + 1})` : tag);
    if (tag === "body") break;
  }
  return (root instanceof ShadowRoot ? `${selectorOf(root.host)} >>> ` : "") + parts.join(" > ");
}

/** For an element that has left the page: where it was. */
export function lastSelectorOf(entry: Entry): string {
  if (entry.element.isConnected) return selectorOf(entry.element);
  const id = entry.element.getAttribute("id") ?? "";
  if (WRITTEN_ID.test(id)) return `#${id}`;
  const holder = above(entry, ({ element }) => element.isConnected);
  const marks = ["role", "aria-labelledby", "name", "type"].flatMap((name) => {
    const value = entry.element.getAttribute(name) ?? "";
    return WRITTEN_ID.test(value) ? [`[${name}="${value}"]`] : [];
  });
  return `${holder ? selectorOf(holder.element) : ""} ${CSS.escape(tagOf(entry.element))}${marks.join("")}`.trim();
}

export function elementAt(selector: string): Element | null {
  let found: Element | null = null;
  for (const part of selector.split(" >>> ")) {
    const root: ParentNode | null = found ? shadowOf(found) : document;
    found = root?.querySelector(part) ?? null;
    if (!found) return null;
  }
  return found;
}
