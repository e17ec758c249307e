/** What identifies an element whose name tells a time, as a comment's "3 minutes ago" does. */

import { hash } from "../../core/trace/hash.ts";
import { withoutRelativeTimes } from "../../core/trace/relative-time.ts";
import { matches } from "./builtin.ts";
import { spokenText } from "./name.ts";

const TIME = "[datetime]";
const MOST_TIMES = 3;

/** A `<time>` may be written anew in any words, and its `datetime` stays. */
function withDatetimes(label: string, element: Element): string {
  const inner = Element.prototype.querySelectorAll.call(element, TIME);
  const times = matches(element, TIME) ? [element] : [...inner].slice(0, MOST_TIMES);
  return times.reduce((text, time) => {
    const words = [time.getAttribute("aria-label"), spokenText(time)].find((each) => each && text.includes(each));
    return words ? text.replace(words, () => time.getAttribute("datetime") ?? "") : text;
  }, label);
}

/** Absent if the label tells no time. */
export function timelessKeyOf(element: Element, label: string, place: string): string | undefined {
  if (label === "") return undefined;
  const timeless = withoutRelativeTimes(withDatetimes(label, element), document.documentElement.lang);
  return timeless === label ? undefined : hash(`${place} ${timeless}`);
}
