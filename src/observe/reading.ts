/** The page's text in reading order. It visits every rendered element, so it is never part of a step. */
import type { Line } from "../trace/checkpoint.ts";
import type { NodeId } from "../trace/node.ts";
import { LEAF_ROLES } from "../trace/roles.ts";
import { flatChildren } from "./flat-tree.ts";
import type { Entry } from "./mirror.ts";
import { nameOf } from "./name.ts";
import type { Observer } from "./observer.ts";
import { REDACTED } from "./privacy.ts";
import { roleOf } from "./role.ts";

export interface Choices {
  labels: string[];
  selected: number;
}

const NO_OWN_TEXT = "input,textarea,select,video,audio,details:not([open])";

/** A frame is a line with no text, so that its own lines can be put in its place. */
export function readLines({ mirror, model, privacy }: Observer): Line[] {
  const lines: Line[] = [];
  let open: Line | undefined;
  const write = (text: string, node: NodeId, silent: boolean): void => {
    if (!open && !text.trim()) return;
    if (!open || Boolean(open.silent) !== silent) {
      open = { text: "", node, silent: silent || undefined };
      lines.push(open);
    }
    open.text += text;
  };

  const visit = (entry: Entry, holder: NodeId, underHidden: boolean): void => {
    const { element } = entry;
    const node = model.factsAt(entry)?.id ?? holder;
    const silent = underHidden || element.matches("[aria-hidden=true],[inert]");
    const isRead = entry.presence === "shown" || (entry.presence === "veiled" && !silent);
    const isBlock = !/^(inline|contents|ruby)/.test(getComputedStyle(element).display) || element.localName === "br";
    if (isBlock) open = undefined;
    if (element.localName === "iframe") {
      lines.push({ text: "", node });
      open = undefined;
    } else if (privacy.isPrivate(element)) write(` ${REDACTED} `, node, silent);
    else if (LEAF_ROLES.has(roleOf(element)) && !(element as Partial<HTMLInputElement>).labels?.length) {
      if (isRead) write(` ${nameOf(element)} `, node, silent);
    } else {
      for (const child of flatChildren(element, entry.shadow)) {
        if (child instanceof Text && isRead && !element.matches(NO_OWN_TEXT)) write(child.data, node, silent);
        const inner = child instanceof Element ? mirror.entryOf(child) : undefined;
        if (inner) visit(inner, node, silent);
      }
    }
    if (isBlock) open = undefined;
  };

  if (mirror.root) visit(mirror.root, model.idOf(mirror.root.element), false);
  return lines.map((line) => ({ ...line, text: privacy.clean(line.text.replace(/\s+/g, " ").trim()) }));
}

/** A native list's options have no boxes, and so no nodes. Keys pass over those that are disabled or hidden. */
export function choicesOf(element: Element | undefined, { privacy }: Observer): Choices | undefined {
  if (!(element instanceof HTMLSelectElement)) return undefined;
  const options = [...element.options].filter((option) => !option.matches(":disabled,[hidden]"));
  return {
    labels: options.map(({ label }) => privacy.clean(label)),
    selected: options.findIndex(({ selected }) => selected),
  };
}
