/** Showing where a finding's element is or, for one in a dialog or a popup that is closed, what opens it. */
import { describeTarget } from "../../../core/findings/target.ts";
import { outlineOf } from "../../../core/protocol/drawing.ts";
import { revealInElements } from "../page/elements-panel.ts";
import { drawInPage } from "../page/overlay.ts";
import { say } from "../state/messages.ts";
import type { Standing } from "../state/standing.ts";

const inWords = (target: { role: string; name: string }): string =>
  `${target.name ? "" : "an unnamed "}${describeTarget(target)}`;

const HOW_TO_SEE_IT = "Step through presses the keys that lead to it.";

export async function highlight({ finding, rule }: Standing): Promise<void> {
  const { opener } = finding.target;
  const target = inWords(finding.target);
  const outline = (what: { selector: string; label: string }): Promise<boolean> =>
    drawInPage({ outline: { ...what, reveal: true } });
  if (await outline(outlineOf(finding, rule))) return say(`Outlined ${target} in the page.`);
  if (opener && (await outline({ selector: opener.selector, label: `Leads to ${target}` }))) {
    return say(`Outlined ${inWords(opener)}. It leads to ${target}, which is not on show now.`);
  }
  await drawInPage({ outline: null });
  say(`Nothing to outline: ${target} is not on show now. ${HOW_TO_SEE_IT}`);
}

export async function reveal({ finding }: Standing): Promise<void> {
  const { opener, selector } = finding.target;
  const target = inWords(finding.target);
  if (await revealInElements(selector)) return;
  if (opener && (await revealInElements(opener.selector))) {
    return say(`Revealed ${inWords(opener)}. It leads to ${target}, which is not in the page now.`);
  }
  say(`Nothing to reveal: ${target} is not in the page now. ${HOW_TO_SEE_IT}`);
}
