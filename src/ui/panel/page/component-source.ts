import { checkedCreators, type Source, sourceAmong } from "../../../core/findings/component-source.ts";
import { creatorsInPage } from "../../../core/findings/framework-marks.ts";
import { evaluate } from "./evaluate.ts";

/** For a finding that came without one, such as an imported one. */
export const askPageForSource = async (selector: string): Promise<Source | undefined> =>
  sourceAmong(checkedCreators(await evaluate(`(${creatorsInPage})(${JSON.stringify(selector)})`)));
