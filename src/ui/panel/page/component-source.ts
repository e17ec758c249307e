import { checkedSource, type Source, sourceInPage } from "../../../core/findings/component-source.ts";
import { evaluate } from "./evaluate.ts";

/** For a finding that came without one, such as an imported one. */
export const askPageForSource = async (selector: string): Promise<Source | undefined> =>
  checkedSource(await evaluate(`(${sourceInPage})(${JSON.stringify(selector)})`));
