/** Keeps the stack of open modals and popups. */
import type { Layer } from "../trace/observation.ts";
import { type Backdrop, Backdrops, coversViewport } from "./backdrop.ts";
import { isVisible } from "./geometry.ts";
import { above, type Entry, findWithin, holds, type Mirror } from "./mirror.ts";
import type { Model } from "./model.ts";
import {
  coversContent,
  hasContent,
  isControlEntry,
  markedItems,
  type Opening,
  type Popup,
  popupAt,
  principalOf,
} from "./popups.ts";
import { rootsOf } from "./regions.ts";
import { roleOf } from "./role.ts";

interface Open {
  node: Entry;
  wrapper: Entry;
  kind: Layer["kind"];
  cover?: Entry;
  covers?: boolean;
}

/** A loading message is no longer than this. More text, even with no control, is a dialog. */
const VEIL_TEXT_LENGTH = 30;
const OPENED_AT_ONCE = 10;

const isNativeModal = ({ element }: Entry): boolean => element.matches("dialog:modal");
const isDeclaredModal = (entry: Entry): boolean => isNativeModal(entry) || entry.element.matches("[aria-modal=true]");
const isOnShow = (entry: Entry): boolean =>
  !entry.dropped && entry.presence === "shown" && isVisible(entry) && (hasContent(entry) || isDeclaredModal(entry));

/** The outermost ancestor that holds nothing else of the page. */
function wrapperOf(entry: Entry): Entry {
  const { parent } = entry;
  if (!parent || parent.element.matches("html,body") || parent.text) return entry;
  return parent.children.some((child) => child !== entry && hasContent(child)) ? entry : wrapperOf(parent);
}

function isVeil(content: Entry): boolean {
  if (findWithin(content, (each) => isControlEntry(each) || roleOf(each.element) === "heading")) return false;
  const isBusy = ({ element }: Entry): boolean =>
    element.matches("progress,[role=progressbar],[role=status],[aria-busy=true]");
  if (findWithin(content, isBusy) || content.element.getAnimations({ subtree: true }).length > 0) return true;
  const hasPicture = findWithin(content, ({ element }) => element.matches("img,video") && element.clientWidth > 150);
  return !hasPicture && (content.element.textContent ?? "").trim().length <= VEIL_TEXT_LENGTH;
}

function layerOver({ cover, content, dims }: Backdrop): Open {
  const principal = content && principalOf(content);
  if (!content || (!principal && isVeil(content)))
    return { node: content ?? cover, wrapper: content ?? cover, kind: "veil", cover };
  if (principal?.kind === "dialog") return { node: principal.node, wrapper: content, kind: "modal", cover };
  // A menu or list with a backdrop is still a popup, unless it is only one part of what is presented.
  const isWhole = principal && (!dims || holds(wrapperOf(principal.node), content));
  if (principal && isWhole) return { ...principal, wrapper: content, cover };
  return { node: content, wrapper: content, kind: dims ? "modal" : "other", cover };
}

export class Layers {
  #open: Open[] = [];
  readonly #backdrops: Backdrops;
  readonly #model: Model;

  constructor(mirror: Mirror, model: Model) {
    this.#backdrops = new Backdrops(mirror);
    this.#model = model;
  }

  get roots(): Entry[] {
    return this.#open.map(({ wrapper }) => wrapper);
  }

  update(opening: Opening): void {
    const isStillOpen = ({ node, kind, cover }: Open): boolean => {
      if (kind === "veil" || !isOnShow(node)) return false;
      return (
        !cover ||
        isDeclaredModal(node) ||
        (!cover.dropped &&
          coversViewport(cover.element) &&
          cover.presence !== "invisible" &&
          !this.#hasEmptied(node, cover))
      );
    };
    this.#open = this.#open.filter(isStillOpen);

    for (const node of this.#model.dialogs) {
      const isHidden = above(node, ({ element }) => element.matches("[aria-hidden=true],[inert]")) && !this.#at(node);
      if (!isDeclaredModal(node) || !isOnShow(node) || (isHidden && !opening.appeared.has(node))) continue;
      this.#put({ node, wrapper: wrapperOf(node), kind: "modal" });
    }
    const backdrop = this.#open.some(({ node }) => isNativeModal(node)) ? undefined : this.#backdrops.topmost(opening);
    if (backdrop) this.#put(layerOver(backdrop));

    for (const root of rootsOf(opening.appeared).slice(0, OPENED_AT_ONCE)) {
      const isPartOfLayer = this.#open.some(({ node, cover }) => holds(root, node) || root === cover);
      const popup = root.dropped || isPartOfLayer ? undefined : popupAt(root, opening);
      if (!popup || !isOnShow(popup.node) || this.#open.some(({ node }) => holds(popup.wrapper, node))) continue;
      this.#open.push({ ...popup, covers: coversContent(popup, opening.focus) });
    }
  }

  /** `withMarks`: also compare how the items of lists are styled. */
  read(withMarks: boolean): Layer[] {
    const model = this.#model;
    return this.#open.map((open) => {
      const { node, wrapper, kind, cover, covers } = open;
      const marked = withMarks && (kind === "listbox" || kind === "other") ? markedItems(open as Popup) : undefined;
      return {
        node: model.quote(node),
        wrapper: model.idOf(wrapper.element),
        kind,
        native: isNativeModal(node) || undefined,
        blocks: cover !== undefined || isNativeModal(node) || undefined,
        covers: covers || undefined,
        marked: marked?.map((item) => model.quote(item)),
      };
    });
  }

  /** A cover that stays in the page when closed stops taking the pointer. */
  #hasEmptied(node: Entry, cover: Entry): boolean {
    return node === cover && getComputedStyle(cover.element).pointerEvents === "none";
  }

  #at(node: Entry): Open | undefined {
    return this.#open.find((open) => open.node === node);
  }

  #put(layer: Open): void {
    const known =
      this.#at(layer.node) ??
      this.#open.find(
        ({ node, kind }) => layer.cover && kind !== "tooltip" && holds(layer.wrapper, node) && holds(layer.node, node),
      );
    if (!known) this.#open.push(layer);
    else if (known.kind === "modal")
      Object.assign(
        known,
        layer.cover && {
          cover: layer.cover,
          wrapper: holds(layer.wrapper, known.wrapper) ? layer.wrapper : known.wrapper,
        },
      );
    else Object.assign(known, layer);
  }
}
