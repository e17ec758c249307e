/** Reads one element's facts. */

import { riskOfQuestion } from "../../core/guard/risk.ts";
import { percentDecoded } from "../../core/privacy/percent-decoded.ts";
import type { NodeFacts, NodeId } from "../../core/trace/node.ts";
import { CONTROL_ROLES, DIALOG_ROLES, isButtonOrLink, NAMED_BY_CONTENT, PLAIN_ROLES } from "../../core/trace/roles.ts";
import { matches, tagOf } from "./builtin.ts";
import type { ClickCandidates } from "./click-candidates.ts";
import type { Fields } from "./fields.ts";
import { flatClosest, referenced } from "./flat-tree.ts";
import { canBeHit, isPainted } from "./geometry.ts";
import { ariaOf } from "./internals.ts";
import type { Entry } from "./mirror.ts";
import { writtenText } from "./name.ts";
import { hasScrollControls } from "./platform.ts";
import type { Privacy } from "./privacy.ts";
import { riskOf } from "./risk.ts";
import {
  isAriaHidden,
  isFocusable,
  isInertRoot,
  isNativeControl,
  isTabbable,
  livenessOf,
  positiveTabIndex,
  roleOf,
} from "./role.ts";
import { type Placement, signatureOf } from "./signature.ts";
import { popoverTargetOf } from "./states.ts";
import { timelessKeyOf } from "./timeless.ts";
import { valuesOf, wordsOf } from "./words.ts";

export interface Surroundings {
  idOf(element: Element): NodeId;
  fields: Fields;
  clickCandidates: ClickCandidates;
  privacy: Privacy;
  isOutOfScope(element: Element): boolean;
}

const isInGrid = (element: Element): boolean =>
  flatClosest(element, (each) => /^(tree)?grid$/.test(ariaOf(each, "role") ?? "")) !== null;

/** Anything else is tracked only as the ancestor of something notable. */
export function isNotable(element: Element): boolean {
  const role = roleOf(element);
  if (/^(row|cell|columnheader|rowheader)$/.test(role)) return isFocusable(element) || isInGrid(element);
  return (
    !PLAIN_ROLES.has(role) || isFocusable(element) || livenessOf(element) !== undefined || element.localName === "video"
  );
}

/** Kept on the element in the extension's own world, where the page cannot see it. */
const FRAME_KEY = "tabwitnessFrameKey";

/**
 * The indices that lead from the top window to this one. A frame in a shadow root has no index. It gets a key on its
 * element instead, which its own observer can read if it has its parent's origin.
 */
export function framePath(frame: Window | null, element?: Element | null): string | undefined {
  if (!frame) return undefined;
  const { parent } = frame;
  if (parent === frame) return "";
  for (let i = 0; i < parent.length; i++) if (parent[i] === frame) return `${framePath(parent)}/${i}`;
  // The members of another origin's window cannot be read, and it has no prototype.
  const holder = element ?? (Object.getPrototypeOf(frame) ? frame.frameElement : null);
  if (!holder) return undefined;
  if (!Reflect.has(holder, FRAME_KEY)) Reflect.set(holder, FRAME_KEY, Math.random());
  return `${framePath(parent)}/${Reflect.get(holder, FRAME_KEY)}`;
}

function samePageTarget(link: HTMLAnchorElement): Element | undefined {
  if (link.hash.length < 2 || link.href.split("#")[0] !== location.href.split("#")[0]) return undefined;
  const fragment = percentDecoded(link.hash.slice(1));
  return document.getElementById(fragment) ?? document.getElementsByName(fragment)[0];
}

function relationsOf(element: Element, { idOf }: Surroundings): Partial<NodeFacts> {
  const ids = (elements: Element[]): NodeId[] | undefined => (elements.length > 0 ? elements.map(idOf) : undefined);
  const popover = matches(element, "button,input") ? popoverTargetOf(element) : undefined;
  const [active] = referenced(element, "aria-activedescendant");
  const target = element instanceof HTMLAnchorElement ? samePageTarget(element) : undefined;
  return {
    controls: ids(popover ? [popover] : referenced(element, "aria-controls")),
    owns: ids(referenced(element, "aria-owns")),
    active: active ? idOf(active) : element.getAttribute("aria-activedescendant") ? null : undefined,
    target: target && idOf(target),
  };
}

/** As the trace stores it. */
const UNSEEN = { shown: undefined, unpainted: "veiled", invisible: "invisible" } as const;

const flag = (value: unknown): true | undefined => (value ? true : undefined);

/** A Tab stop is faint only in the shapes that focus guards have: an empty button, or a bare element with a role. */
function mayBeFaint(element: Element, role: string, name: string): boolean {
  if (!isTabbable(element)) return !/^(option|menuitem|treeitem)/.test(role);
  if (element.childElementCount > 0 || !isButtonOrLink(role)) return false;
  return matches(element, "span,div") || (role === "button" && name === "" && element.localName !== "input");
}

/** All but its place in the tree. `quoted`: it has come up in an event, so it needs words to be called by. */
export function factsOf(
  { element, presence, shadow }: Entry,
  role: string,
  placement: Placement,
  quoted: boolean,
  around: Surroundings,
): Omit<NodeFacts, "id" | "parent" | "children"> {
  const { clickCandidates, privacy } = around;
  privacy.remember(element);
  // A host that delegates focus never has it. With no role it is only the box round the control that does.
  const focusable = isFocusable(element) && !(shadow?.delegatesFocus && role === "generic");
  const isControl = CONTROL_ROLES.has(role);
  const mayHaveName = focusable || !PLAIN_ROLES.has(role) || (NAMED_BY_CONTENT.has(role) && isInGrid(element));
  const isClickCandidate = clickCandidates.has(element) && !isControl && !matches(element, "html,body");
  const { guesses } = clickCandidates;
  const field = around.fields.read(element);
  const isPlainStop = focusable && role === "generic";
  const suggestsDrag = clickCandidates.draggable.get(element);
  const { name, text, description, isConcealed, marked, plain } = wordsOf(element, privacy, {
    mayHaveName,
    isClickCandidate,
    readsText: (name) =>
      !field &&
      (role === "combobox" ||
        (name === "" && !isControl && (quoted || isClickCandidate || guesses.has(element) || isPlainStop))),
    isHandle: Boolean(suggestsDrag) && !field,
  });
  const href = element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement ? element.href : "";
  return {
    tag: tagOf(element),
    role,
    name,
    description: description || undefined,
    signature: signatureOf(placement, marked.identity, element),
    place: placement.place,
    timeless: privacy.inForm("mark", () => timelessKeyOf(element, marked.label, placement.place)),
    ...valuesOf(element, privacy),
    native: flag(isNativeControl(element) || element instanceof HTMLOptionElement),
    focusable: flag(focusable),
    tabbable: flag(focusable && isTabbable(element)),
    tabIndex: focusable ? positiveTabIndex(element) : undefined,
    hides: isInertRoot(element) ? "inert" : isAriaHidden(element) ? "aria-hidden" : undefined,
    unseen: UNSEEN[presence],
    fencedOut: flag(around.isOutOfScope(element)),
    rtl: flag(matches(element, ":dir(rtl)")),
    field,
    submits: flag(
      matches(element, "button,input") &&
        /^(submit|image)$/.test((element as HTMLButtonElement).type) &&
        (element as HTMLButtonElement).form,
    ),
    risk:
      (isControl && !field) || isClickCandidate || guesses.click.has(element) || isPlainStop
        ? riskOf(element, plain.label, href)
        : undefined,
    asks:
      isConcealed && (quoted || DIALOG_ROLES.has(role)) ? riskOfQuestion(plain.label, plain.description) : undefined,
    radioGroup: matches(element, "input[type=radio]") ? (element.getAttribute("name") ?? "") : undefined,
    href: href ? privacy.clean(href.slice(0, 2_000)) : undefined,
    redacted: flag(href && privacy.isRedacted(element)),
    pictorial: flag(href && element.querySelector("img,svg") && writtenText(element) === ""),
    namedByIcon: flag(plain.isIcon),
    scrollControls: flag(hasScrollControls(element)),
    ...relationsOf(element, around),
    spans:
      flag(role.includes("cell") || role.includes("header")) &&
      flag(
        ["colspan", "rowspan", "aria-colspan", "aria-rowspan"].some((span) => Number(element.getAttribute(span)) > 1),
      ),
    suggestsClick: flag(isClickCandidate && clickCandidates.clickable.has(element)),
    delegatesClick: flag(guesses.click.has(element)),
    suggestsHover: flag(clickCandidates.hoverable.has(element) || guesses.hover.has(element)),
    suggestsDrag,
    looksLikeHeading: flag(isClickCandidate && clickCandidates.headings.has(element)),
    inSight: flag(isControl && flatClosest(element, isAriaHidden) && isPainted(element) && canBeHit(element)),
    faint: flag(isControl && mayBeFaint(element, role, name) && !isPainted(element)),
    text: text || undefined,
    frame: element instanceof HTMLIFrameElement ? framePath(element.contentWindow, element) : undefined,
  };
}
