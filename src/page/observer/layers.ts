/** Keeps the stack of open modals and popups. */

import type { Layer } from "../../core/trace/observation.ts";
import { DIALOG_ROLES } from "../../core/trace/roles.ts";
import { type Backdrop, Backdrops, coversViewport } from "./backdrop.ts";
import { matches } from "./builtin.ts";
import { isVisible } from "./geometry.ts";
import { ariaIsTrue } from "./internals.ts";
import { chosenItems, markedItems } from "./list-marks.ts";
import { above, type Entry, findWithin, holds, type Mirror, within } from "./mirror.ts";
import type { Model } from "./model.ts";
import {
  coversContent,
  hasContent,
  isControlEntry,
  type Opening,
  popupAt,
  popupHangingFrom,
  principalOf,
} from "./popups.ts";
import { rootsOf } from "./regions.ts";
import { roleOf, silences } from "./role.ts";
import { distanceFromTop, skippedScrollerIn } from "./scroller.ts";

interface Open {
  node: Entry;
  wrapper: Entry;
  kind: Layer["kind"];
  cover?: Entry;
  hasHole?: boolean;
  covers?: boolean;
  /** The control that a popup came from. */
  field?: Entry;
}

/** A loading message is no longer than this. More text, even with no control, is a dialog. */
const LOADING_TEXT_LENGTH = 30;
/** A wider picture is what a lightbox shows, and not a spinner. */
const SPINNER_WIDTH_PX = 150;
/** More new regions than this are a re-render, in which a popup comes early or not at all. */
const OPENED_AT_ONCE = 10;

const isNativeModal = ({ element }: Entry): boolean => matches(element, "dialog:modal");
const isDeclaredModal = (entry: Entry): boolean => isNativeModal(entry) || ariaIsTrue(entry.element, "aria-modal");
const isOnShow = (entry: Entry): boolean =>
  !entry.dropped && entry.presence === "shown" && isVisible(entry) && (hasContent(entry) || isDeclaredModal(entry));
const isSilenced = (entry: Entry): boolean => above(entry, ({ element }) => silences(element)) !== undefined;

/** The outermost ancestor that holds nothing else of the page. */
function wrapperOf(entry: Entry): Entry {
  const { parent } = entry;
  if (!parent || matches(parent.element, "html,body") || parent.text) return entry;
  return parent.children.some((child) => child !== entry && hasContent(child)) ? entry : wrapperOf(parent);
}

function isLoadingOverlay(content: Entry): boolean {
  const has = (test: (element: Element) => boolean): boolean =>
    findWithin(content, ({ element }) => test(element)) !== undefined;
  if (findWithin(content, isControlEntry)) return false;
  const animations = content.element.getAnimations({ subtree: true });
  if (animations.some(({ effect }) => effect?.getTiming().iterations === Infinity)) return true;
  if (has((element) => /^(progressbar|status)$/.test(roleOf(element)) || ariaIsTrue(element, "aria-busy"))) return true;
  if (has((element) => matches(element, "img,video") && element.clientWidth > SPINNER_WIDTH_PX)) return false;
  const texts = [...within(content)].map(({ text }) => text).filter(Boolean);
  // A heading with more after it is the shape of a dialog, however short.
  const isTitled = texts.length > 1 && has((element) => roleOf(element) === "heading");
  return !isTitled && texts.join("").length <= LOADING_TEXT_LENGTH;
}

/** Some libraries put the role on a wrapper round the backdrop. */
function dialogRound(content: Entry): Entry | undefined {
  const dialog = above(content, ({ element }) => DIALOG_ROLES.has(roleOf(element)));
  return dialog && holds(wrapperOf(content), dialog) ? dialog : undefined;
}

/** `controls`: those that may have opened it. */
function layerOver({ cover, content, dims }: Backdrop, controls: (Element | null | undefined)[]): Open {
  if (!content) return { node: cover, wrapper: cover, kind: "veil", cover };
  const outer = dialogRound(content);
  if (outer) return { node: outer, wrapper: outer, kind: "modal", cover };
  const principal = principalOf(content);
  if (!principal && isLoadingOverlay(content)) return { node: content, wrapper: content, kind: "veil", cover };
  if (principal?.kind === "dialog") return { node: principal.node, wrapper: content, kind: "modal", cover };
  // A menu or list with a backdrop is still a popup, unless it is only one part of what is presented.
  if (principal && (!dims || holds(wrapperOf(principal.node), content)))
    return { ...principal, wrapper: content, cover };
  const [popup] = dims ? controls.flatMap((control) => popupHangingFrom(control, content) ?? []) : [];
  if (popup) return { ...popup, wrapper: content, cover };
  return { node: content, wrapper: content, kind: dims ? "modal" : "other", cover };
}

function stillBlocks(cover: Entry, node: Entry): boolean {
  // A cover that stays in the page when closed stops taking the pointer.
  const hasEmptied = node === cover && getComputedStyle(cover.element).pointerEvents === "none";
  return !cover.dropped && cover.presence !== "invisible" && coversViewport(cover.element) && !hasEmptied;
}

function isStillOpen({ node, kind, cover }: Open): boolean {
  if (kind === "veil" || !isOnShow(node)) return false;
  return !cover || isDeclaredModal(node) || stillBlocks(cover, node);
}

/** A menu that is drilled into gives way to the next, in the same box. */
function withNextPanel(open: Open, { appeared }: Opening): Open {
  const { node, wrapper, kind } = open;
  if (kind !== "menu" || node === wrapper || isOnShow(node) || !isOnShow(wrapper)) return open;
  const next = principalOf(wrapper);
  return next && appeared.has(next.node) ? { ...open, ...next } : open;
}

export class Layers {
  #open: Open[] = [];
  readonly #backdrops: Backdrops;
  readonly #mirror: Mirror;
  readonly #model: Model;

  constructor(mirror: Mirror, model: Model) {
    this.#backdrops = new Backdrops(mirror);
    this.#mirror = mirror;
    this.#model = model;
  }

  get roots(): Entry[] {
    return this.#open.map(({ wrapper }) => wrapper);
  }

  update(opening: Opening): void {
    this.#open = this.#open.map((open) => withNextPanel(open, opening)).filter(isStillOpen);
    for (const node of this.#model.dialogs) {
      if (!isDeclaredModal(node) || !isOnShow(node)) continue;
      const isPutAway = isSilenced(node) && !this.#at(node) && !opening.appeared.has(node);
      if (!isPutAway) this.#put({ node, wrapper: wrapperOf(node), kind: "modal" });
    }
    const backdrop = this.#open.some(({ node }) => isNativeModal(node)) ? undefined : this.#backdrops.topmost(opening);
    const controls = [opening.focus, opening.anchor, ...this.#open.map(({ field }) => field?.element)];
    if (backdrop) this.#put({ ...layerOver(backdrop, controls), hasHole: backdrop.hasHole });
    for (const root of rootsOf(opening.appeared).slice(0, OPENED_AT_ONCE)) this.#putPopupAt(root, opening);
    for (const open of this.#open) {
      const isFocusInside = holds(open.wrapper, this.#mirror.entryOf(opening.focus));
      open.field ??= this.#mirror.entryOf(isFocusInside ? opening.anchor : opening.focus);
    }
  }

  /** `withMarks`: also compare how the items of lists are styled. */
  read(withMarks: boolean): Layer[] {
    const model = this.#model;
    const quoted = (items: Entry[]): number[] => items.map((item) => model.quote(item));
    return this.#open.map(({ node, wrapper, kind, cover, hasHole, covers, field }) => {
      const mayBeList = withMarks && kind !== "modal" && kind !== "veil" && kind !== "tooltip";
      const scroller = kind === "dialog" || kind === "other" ? skippedScrollerIn(wrapper) : undefined;
      return {
        node: model.quote(node),
        wrapper: model.idOf(wrapper.element),
        kind,
        native: isNativeModal(node) || undefined,
        blocks: cover !== undefined || isNativeModal(node) || undefined,
        hasHole: hasHole || undefined,
        covers: covers || undefined,
        scroller: scroller && { node: model.quote(scroller), scrollTop: distanceFromTop(scroller) },
        marked: mayBeList ? quoted(markedItems(node)) : undefined,
        chosen: mayBeList && field && !field.dropped ? quoted(chosenItems(node, field)) : undefined,
      };
    });
  }

  #at(node: Entry): Open | undefined {
    return this.#open.find((open) => open.node === node);
  }

  #putPopupAt(root: Entry, opening: Opening): void {
    if (root.dropped || this.#open.some(({ node, cover }) => holds(root, node) || root === cover)) return;
    const popup = popupAt(root, opening);
    if (!popup || !isOnShow(popup.node) || this.#open.some(({ node }) => holds(popup.wrapper, node))) return;
    this.#open.push({ ...popup, covers: coversContent(popup, opening.focus) });
  }

  /** A layer can be found twice: by its markup or as a popup, and then by its backdrop. */
  #put(layer: Open): void {
    const isPresentedByIt = ({ node, kind }: Open): boolean => kind !== "tooltip" && holds(layer.node, node);
    // A dialog's cover is no new layer when a list comes to lie beside it in the dialog.
    const ownsItsCover = ({ node, cover }: Open): boolean => cover === layer.node && holds(node, cover);
    const known =
      this.#at(layer.node) ?? (layer.cover && (this.#open.find(ownsItsCover) ?? this.#open.find(isPresentedByIt)));
    if (!known) this.#open.push(layer);
    else if (known.kind !== "modal") Object.assign(known, layer);
    else if (layer.cover) {
      known.cover = layer.cover;
      known.hasHole = layer.hasHole;
      if (holds(layer.wrapper, known.wrapper)) known.wrapper = layer.wrapper;
    }
  }
}
