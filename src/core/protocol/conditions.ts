/** What the worker asks of the top document's observer in order to check it under a condition. */

import type { Loss, Measured } from "../trace/measured.ts";
import type { NodeId, Rect } from "../trace/node.ts";

export interface LayoutQuestion {
  /** The layer in use, or the document. */
  scope: NodeId;
  /** The scope is a popup, which a script placed when it opened. */
  isPopup: boolean;
  condition: "zoom" | "spacing";
}

export interface ConditionApi {
  /** A condition's action starts now. With a scope, notes what is cut off or overlaps there already. */
  beginCondition(scope?: NodeId): void;
  /** Applies WCAG's text spacing, or takes it off. It also ends with the observer. */
  spaceText(isOn: boolean): void;
  /** Reads the whole document again, since a media query can change any of it with no mutation. */
  rereadPage(): void;
  /** What has been lost since `beginCondition`. */
  layoutLosses(question: LayoutQuestion): Loss[] | undefined;
  /** The box of the first text in the node that is painted and floats apart from the trigger. */
  floatingRect(node: NodeId, trigger: NodeId): Rect | undefined;
  /** Scrolls the node into view as a user could, and says where its content is. */
  bringIntoView(node: NodeId): Rect | undefined;
  /** An animation or a video in the scope will run for long. */
  hasLongMotion(scope: NodeId): boolean;
  /** Watches for five seconds, unless the page has nothing scheduled. */
  watchMotion(scope: NodeId): NonNullable<Measured["moving"]>;
}
