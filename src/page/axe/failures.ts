/** Puts axe-core's results in the trace's terms, and under its privacy. */

import type { NodeResult, Result } from "axe-core";
import type { Failure } from "../../core/findings/axe-scan.ts";
import type { NodeFacts } from "../../core/trace/node.ts";
import { tagOf } from "../observer/builtin.ts";
import { flatClosest } from "../observer/flat-tree.ts";
import { rectOf } from "../observer/geometry.ts";
import { labelsOf } from "../observer/labels.ts";
import { above, type Entry, within } from "../observer/mirror.ts";
import { byPlainText, NAME_LENGTH, nameOf, tidy, writtenText } from "../observer/name.ts";
import type { Observer } from "../observer/observer.ts";
import { focusGroupItemRole, focusGroupOf } from "../observer/platform.ts";
import { isInertRoot } from "../observer/role.ts";
import { selectorOf } from "../observer/selector.ts";

/** More failures of one rule in one scan are not counted. */
const MOST_FAILURES = 2_000;
const MOST_RELATED = 20;

/** The mirror has no private text as it is. */
function textOf(entry: Entry): string {
  let text = "";
  for (const inner of within(entry)) {
    text += inner.text && `${inner.text} `;
    if (text.length > NAME_LENGTH) break;
  }
  return tidy(text);
}

/** An element with no box, such as `<meta>`, is known by the nearest one that has. */
function factsOf(element: Element, { mirror, model, privacy }: Observer): NodeFacts | undefined {
  const entry = mirror.nearest(element);
  const anchor = model.factsAt(above(entry, (each) => model.factsAt(each)));
  if (!entry || !anchor) return undefined;
  const facts = { ...model.peek(entry), id: anchor.id, parent: anchor.parent, children: [] };
  if (entry.element !== element) return { ...facts, tag: tagOf(element), role: "generic", name: "", text: undefined };
  if (!entry.parent) return { ...facts, role: "document", name: privacy.clean(tidy(document.title)), text: undefined };
  return { ...facts, text: (!facts.name && privacy.clean(textOf(entry))) || undefined };
}

/** WCAG lets a name spell out or hyphenate what the label does not, as in "Ave." and "nonstandard". axe cannot tell. */
const mayBeSpelling = (rule: string, element: Element): boolean =>
  rule === "label-content-name-mismatch" &&
  byPlainText(() => /\p{L}\.|\p{L}-\p{L}/u.test(`${nameOf(element)} ${writtenText(element)}`));

const NAME_RULES = /^(label|select-name|button-name|aria-(input|toggle)-field-name)$/;

/** Failures that axe-core reports only because it does not know a part of the platform that the page uses. */
function isPlatformFeature(rule: string, element: Element, { name, role, scrollControls }: NodeFacts): boolean {
  if (rule === "scrollable-region-focusable" && scrollControls) return true;
  // A shadow root's reference target passes its host's labels on.
  const root = element.getRootNode();
  if (NAME_RULES.test(rule) && name && labelsOf(element).some((label) => label.getRootNode() !== root)) return true;
  const isByFocusGroup = role === focusGroupOf(element) || role === focusGroupItemRole(element);
  if (/^aria-(allowed|prohibited)-attr$/.test(rule) && isByFocusGroup && !element.hasAttribute("role")) return true;
  // A symbol is no visible label (WCAG 2.5.3).
  if (rule === "label-content-name-mismatch" && !byPlainText(() => /[\p{L}\p{N}]/u.test(writtenText(element))))
    return true;
  return flatClosest(element, (each) => isInertRoot(each) && !each.hasAttribute("inert")) !== null;
}

function failureOf(rule: string, result: NodeResult, incomplete: boolean, observer: Observer): Failure[] {
  const { element, any, all, none } = result;
  const { privacy } = observer;
  const target = element && factsOf(element, observer);
  if (!element || !target || target.fencedOut || isPlatformFeature(rule, element, target)) return [];
  const checks = [...all, ...none, ...any];
  const related = checks.flatMap(({ relatedNodes = [] }) => relatedNodes.slice(0, MOST_RELATED));
  // The checks quote attributes, which may hold what is to be redacted.
  const messages = privacy.isPrivate(element) ? [] : checks.map(({ message }) => privacy.clean(tidy(message ?? "")));
  return [
    {
      rule,
      incomplete: incomplete || mayBeSpelling(rule, element),
      target,
      related: related.flatMap(
        (node) => observer.model.factsAt(observer.mirror.entryOf(node.element))?.signature ?? [],
      ),
      reasons: messages.filter(Boolean),
      selector: selectorOf(element),
      rect: rectOf(element),
    },
  ];
}

export const failuresOf = (results: Result[], incomplete: boolean, observer: Observer): Failure[] =>
  results.flatMap(({ id, nodes }) =>
    nodes.slice(0, MOST_FAILURES).flatMap((node) => failureOf(id, node, incomplete, observer)),
  );
