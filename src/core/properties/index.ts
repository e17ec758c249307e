import { print } from "../ltl/print.ts";
import { comboboxActiveOption } from "./combobox/active-option.ts";
import { comboboxArrows } from "./combobox/arrows.ts";
import { comboboxCommits } from "./combobox/commits.ts";
import { compositeArrows } from "./composite/arrows.ts";
import { gridActiveCell } from "./composite/grid-active-cell.ts";
import { gridArrows } from "./composite/grid-arrows.ts";
import { activationKeyWorks } from "./control/activation-key-works.ts";
import { hasName } from "./control/has-name.ts";
import { nameStable } from "./control/name-stable.ts";
import { rangeArrows } from "./control/range-arrows.ts";
import { controlReachable } from "./control/reachable.ts";
import { reservedKeysFree } from "./control/reserved-keys-free.ts";
import { shortcutCanBeDisabled } from "./control/shortcut-can-be-disabled.ts";
import { visibleControlExposed } from "./control/visible-exposed.ts";
import { dialogClosesOnEscape } from "./dialog/closes-on-escape.ts";
import { dialogContainsFocus } from "./dialog/contains-focus.ts";
import { dialogHasAction } from "./dialog/has-action.ts";
import { dialogHasRole } from "./dialog/has-role.ts";
import { dialogNamed } from "./dialog/named.ts";
import { dialogReturnsFocus } from "./dialog/returns-focus.ts";
import { dialogTakesFocus } from "./dialog/takes-focus.ts";
import { changeAnnounced } from "./feedback/change-announced.ts";
import { mediaCanBeStopped } from "./feedback/media-can-be-stopped.ts";
import { progressAnnounced } from "./feedback/progress-announced.ts";
import { responseConnected } from "./feedback/response-connected.ts";
import { focusKeepsContext } from "./focus/keeps-context.ts";
import { focusNeverHidden } from "./focus/never-hidden.ts";
import { noKeyboardTrap } from "./focus/no-keyboard-trap.ts";
import { focusNotObscured } from "./focus/not-obscured.ts";
import { tabOrderReversible } from "./focus/order-reversible.ts";
import { focusSurvivesActivation } from "./focus/survives-activation.ts";
import { tabMakesProgress } from "./focus/tab-makes-progress.ts";
import { focusVisible } from "./focus/visible.ts";
import { inputKeepsContext } from "./form/input-keeps-context.ts";
import { invalidFieldExplained } from "./form/invalid-field-explained.ts";
import { rejectionExplained } from "./form/rejection-explained.ts";
import { journeyCompletionHeard } from "./journey/completion-heard.ts";
import { journeyHeard } from "./journey/heard.ts";
import { journeyReadingOrder } from "./journey/reading-order.ts";
import { journeyTabOrder } from "./journey/tab-order.ts";
import { journeyWithinBudget } from "./journey/within-budget.ts";
import { backRestoresPosition } from "./navigation/back-restores-position.ts";
import { bypassPresent } from "./navigation/bypass-present.ts";
import { bypassWorks } from "./navigation/bypass-works.ts";
import { navigationConsistent } from "./navigation/consistent.ts";
import { titleFollowsView } from "./navigation/title-follows-view.ts";
import { viewChangeOrients } from "./navigation/view-change-orients.ts";
import { hasOrientationAnchor } from "./page/has-orientation-anchor.ts";
import { headingDensity } from "./page/heading-density.ts";
import { headingOrder } from "./page/heading-order.ts";
import { namesDistinguishable } from "./page/names-distinguishable.ts";
import { noRedundantLink } from "./page/no-redundant-link.ts";
import { visualHeadingMarked } from "./page/visual-heading-marked.ts";
import { pointerOnlyControl } from "./pointer/pointer-only-control.ts";
import { popupClosesOnEscape } from "./popup/closes-on-escape.ts";
import { popupReturnsFocus } from "./popup/returns-focus.ts";
import type { Property } from "./property.ts";
import { checkedMatchesNative } from "./state/checked-matches-native.ts";
import { disclosureExposesState } from "./state/disclosure-exposes-state.ts";
import { expandedMatchesRegion } from "./state/expanded-matches-region.ts";
import { selectedMatchesNative } from "./state/selected-matches-native.ts";
import { toggleExposesState } from "./state/toggle-exposes-state.ts";
import { valueMatchesNative } from "./state/value-matches-native.ts";

/** The catalogue, in the order in which it is listed. */
export const properties: readonly Property[] = [
  hasName,
  hasOrientationAnchor,
  headingOrder,
  bypassPresent,
  bypassWorks,
  noRedundantLink,
  controlReachable,
  focusSurvivesActivation,
  viewChangeOrients,
  tabMakesProgress,
  focusNeverHidden,
  comboboxActiveOption,
  comboboxArrows,
  comboboxCommits,
  gridActiveCell,
  gridArrows,
  activationKeyWorks,
  changeAnnounced,
  checkedMatchesNative,
  selectedMatchesNative,
  valueMatchesNative,
  expandedMatchesRegion,
  disclosureExposesState,
  dialogNamed,
  dialogHasAction,
  dialogTakesFocus,
  dialogClosesOnEscape,
  dialogReturnsFocus,
  rejectionExplained,
  invalidFieldExplained,
  noKeyboardTrap,
  dialogContainsFocus,
  dialogHasRole,
  popupClosesOnEscape,
  popupReturnsFocus,
  compositeArrows,
  rangeArrows,
  toggleExposesState,
  pointerOnlyControl,
  focusVisible,
  focusNotObscured,
  focusKeepsContext,
  inputKeepsContext,
  tabOrderReversible,
  titleFollowsView,
  shortcutCanBeDisabled,
  visibleControlExposed,
  visualHeadingMarked,
  responseConnected,
  namesDistinguishable,
  progressAnnounced,
  mediaCanBeStopped,
  nameStable,
  reservedKeysFree,
  headingDensity,
  backRestoresPosition,
  navigationConsistent,
  journeyHeard,
  journeyReadingOrder,
  journeyTabOrder,
  journeyWithinBudget,
  journeyCompletionHeard,
];

/** What is said of a property, as plain data. */
type PropertyRule = Pick<
  Property,
  "id" | "paperId" | "title" | "tier" | "basis" | "wcag" | "harm" | "fix" | "example"
> & { helpUrl?: string; formula: string };

export function ruleOf({
  id,
  paperId,
  title,
  tier,
  basis,
  wcag,
  harm,
  fix,
  example,
  pattern,
  formula,
}: Property): PropertyRule {
  const helpUrl = pattern && `https://www.w3.org/WAI/ARIA/apg/patterns/${pattern}/`;
  return { id, paperId, title, tier, basis, wcag, harm, fix, example, helpUrl, formula: print(formula) };
}

export const rules: PropertyRule[] = properties.map(ruleOf);
