import { checkedCreators, type Source, sourceAmong } from "../../../core/findings/component-source.ts";
import { creatorsInPage } from "../../../core/findings/framework-marks.ts";
import { evaluate } from "./evaluate.ts";

/** For a finding that came without one, such as an imported one. */
export async function askPageForSource(selector: string): Promise<Source | undefined> {
  const reply = await evaluate(`({ creators: (${creatorsInPage})(${JSON.stringify(selector)}) })`);
  return sourceAmong(checkedCreators(Reflect.get(Object(reply), "creators")));
}
