import { type Creator, checkedCreators } from "../../core/findings/component-source.ts";
import { creatorsInPage } from "../../core/findings/framework-marks.ts";
import type { TabAccess } from "../driver/tab-access.ts";

/** Frameworks leave their marks in the page's own world, which the observer cannot see. */
export const findCreators = async (access: TabAccess, selector: string): Promise<Creator[]> =>
  checkedCreators(await access.evaluate(creatorsInPage, selector));
