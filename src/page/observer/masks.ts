/** Where a picture of this document must be painted over. */

import { SecretTexts } from "../../core/privacy/secret-texts.ts";
import { withoutSecrets } from "../../core/privacy/url-secrets.ts";
import type { Masks } from "../../core/protocol/observer.ts";
import type { Rect } from "../../core/trace/node.ts";
import { matches } from "./builtin.ts";
import { redactedChoiceOf } from "./choices.ts";
import { TYPED_FIELDS } from "./fields.ts";
import { deepElementAt, flatChildren, flatClosest, flatContains, flatElements } from "./flat-tree.ts";
import { alphaOf, areaOf, isFloating, overlap, rectOf, shareInside, unclippedPart } from "./geometry.ts";
import type { Observer } from "./observer.ts";
import { isEdited } from "./privacy.ts";

/** Glyphs reach past their font's size, and past the box of their text. */
const LINE_HEIGHT = 1.3;
const OVERHANG_PX = 1;

const FIELDS = `${TYPED_FIELDS},select,input[type=file]`;

const scaleOf = (element: HTMLElement): number => element.getBoundingClientRect().width / element.offsetWidth || 1;

/** The box inside the border, or inside the padding too. */
function innerBox(element: HTMLElement, inside: "border" | "padding"): Rect {
  const { x, y, width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const pixels = (name: string): number => Number.parseFloat(style.getPropertyValue(name)) * scaleOf(element);
  const inset = (side: string): number =>
    pixels(`border-${side}-width`) + (inside === "padding" ? pixels(`padding-${side}`) : 0);
  const [left, top] = [inset("left"), inset("top")];
  return { x: x + left, y: y + top, width: width - left - inset("right"), height: height - top - inset("bottom") };
}

/** Where a field draws its value. Its border and padding, where a focus ring is drawn, are left out. */
function valueBox(field: HTMLElement): Rect {
  const [content, padded] = [innerBox(field, "padding"), innerBox(field, "border")];
  const line = Number.parseFloat(getComputedStyle(field).fontSize) * LINE_HEIGHT * scaleOf(field);
  // Lines scroll through the padding above and below.
  const height = field.scrollHeight > field.clientHeight ? padded.height : Math.max(content.height, line);
  const y = height === padded.height ? padded.y : content.y + (content.height - height) / 2;
  return overlap({ ...content, y, height }, padded);
}

function linesOf(text: Text): Rect[] {
  const range = new Range();
  range.selectNodeContents(text);
  return [...range.getClientRects()].map(({ x, y, width, height }) => ({
    x: x - OVERHANG_PX,
    y: y - OVERHANG_PX,
    width: width + 2 * OVERHANG_PX,
    height: height + 2 * OVERHANG_PX,
  }));
}

/** A dialog or a menu hides all of it, so a mask would be painted on that instead. */
function isBehindLayer(element: Element, rect: Rect): boolean {
  const hit = deepElementAt(rect.x + rect.width / 2, rect.y + rect.height / 2);
  const layer = flatClosest(hit, isFloating);
  if (!layer || flatContains(layer, element) || shareInside(rect, rectOf(layer)) < 1) return false;
  // The pointer passes through what is inert or takes no pointer events, even where that is drawn on top.
  if (getComputedStyle(element).pointerEvents === "none") return false;
  const { backgroundColor, opacity } = getComputedStyle(layer);
  return alphaOf(backgroundColor) === 1 && opacity === "1";
}

/** `texts` are secret wherever the page repeats them, and so are the tokens of its own address. */
export function masksOf({ privacy, fields, model }: Observer, texts: readonly string[]): Masks {
  const tokens = new Set<string>();
  withoutSecrets(location.href, tokens);
  const secretTexts = new SecretTexts([...texts, ...tokens]);
  const hasSecret = (text: string): boolean =>
    text.trim() !== "" && secretTexts.fromText(privacy.clean(withoutSecrets(text))) !== text;

  function secretPartsOf(element: Element): Rect[] {
    if (matches(element, "input,textarea,select")) {
      const field = element as HTMLInputElement;
      const shown = field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.label ?? "") : field.value;
      const isForeign = matches(field, FIELDS) && (shown !== "" || field.validity.badInput) && !fields.isOurs(field);
      const isSecret = isForeign || redactedChoiceOf(field, privacy) || hasSecret(shown || (field.placeholder ?? ""));
      return isSecret ? [valueBox(field)] : [];
    }
    const own = flatChildren(element).filter((child) => child instanceof Text);
    const words = own.map(({ data }) => data).join("");
    if (words.trim() === "" || getComputedStyle(element).display === "none") return [];
    const isTyped = isEdited(element) || element.closest("[role=textbox]") !== null;
    return isTyped || hasSecret(words) ? own.flatMap(linesOf) : [];
  }

  const masks: Masks = { rects: [], frames: [] };
  for (const element of flatElements()) {
    if (element instanceof HTMLIFrameElement || matches(element, "frame,object[type*=html],embed[type*=html]")) {
      const box = innerBox(element as HTMLElement, "padding");
      const shown = unclippedPart(element, box);
      if (areaOf(shown) > 0 && element.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
        masks.frames.push({ node: model.knownId(element), box, shown, scale: scaleOf(element as HTMLElement) });
    }
    // Each element inside a redacted one counts too, since it may be drawn outside that one's box.
    const isRedacted =
      privacy.isRedactedRoot(element) || (privacy.isPrivate(element) && !matches(element, ":read-write"));
    for (const part of isRedacted ? [rectOf(element)] : secretPartsOf(element)) {
      const shown = unclippedPart(element, part);
      const isHidden = getComputedStyle(element).visibility !== "visible" || areaOf(shown) === 0;
      if (!isHidden && !isBehindLayer(element, shown)) masks.rects.push(shown);
    }
  }
  return masks;
}
