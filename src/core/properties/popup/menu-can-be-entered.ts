import { inTurn } from "../../model/keys.ts";
import { isInvokersOwn } from "../../model/layers.ts";
import { byKeysOrTab, didSomethingElse } from "../../model/popup-keys.ts";
import { outcomeAtom, stepDomain } from "../../model/vocabulary.ts";
import { type AwaitingMenu, menuAwaitingArrows } from "../../model/widgets.ts";
import { activeItem, horizontalIn, VERTICAL } from "../../trace/composite.ts";
import { describe } from "../../trace/describe.ts";
import { isInside } from "../../trace/layers.ts";
import { property } from "../property.ts";

const menusLeftOutside = stepDomain("menusLeftOutside", ({ after, opened }) => {
  const menu = menuAwaitingArrows(after);
  if (!menu || !opened.includes(menu.layer) || menu.layer.openedBy !== "key" || !isInvokersOwn(menu.layer)) return [];
  return [{ menu, down: VERTICAL.forward, across: horizontalIn(menu.opener).forward }];
});

/** Unknown after an arrow that did anything else, such as moving a highlight. */
const entersMenu = outcomeAtom("entersMenu", (step, { layer }: AwaitingMenu) => {
  const { after } = step;
  const active = activeItem(after, after.focus?.node)?.id;
  // A menu that is rendered again is a new layer.
  if ([layer, ...step.opened].some((each) => isInside(after, each, active))) return true;
  return didSomethingElse(step) ? undefined : false;
});

export const menuCanBeEntered = property({
  id: "menu-can-be-entered",
  tier: "violation",
  basis: "wcag",
  wcag: ["2.1.1"],
  pattern: "menu-button",
  title: "A key leads into an open menu",
  problem: "No key leads into an open menu",
  severity: "critical",
  causes: ["focus", "handler"],
  harm: "The menu is on screen, and none of its items can be chosen without a mouse.",
  fix: "Move focus to the menu's first item each time that it opens.",
  example: "menu.hidden = false;\nmenu.querySelector('[role=menuitem]').focus();",
  appliesTo: menusLeftOutside,
  expects: ({ menu, down, across }) => byKeysOrTab(down, across, () => entersMenu(menu)),
  experiment: { next: ({ down, across }, _, done) => inTurn(done, down, across, "Tab") },
  target: ({ menu }) => menu.opener,
  explain: ({ menu: { opener, widget }, down, across }) =>
    `Focus stayed on ${describe(opener)} when it opened ${describe(widget)}, and none of ${down}, ${across} and Tab led into the menu.`,
});
