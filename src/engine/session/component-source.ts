import { checkedSource, type Source, sourceInPage } from "../../core/findings/component-source.ts";
import type { TabAccess } from "../driver/tab-access.ts";

/** Frameworks leave their marks in the page's own world, which the observer cannot see. */
export const findSource = async (access: TabAccess, selector: string): Promise<Source | undefined> =>
  checkedSource(await access.evaluate(sourceInPage, selector));
