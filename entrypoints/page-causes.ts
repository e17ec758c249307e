import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { causeLog } from "../src/page/cause/clues.ts";

/** The worker evaluates this file inside a function that has this parameter. */
declare const tabwitnessKey: symbol;

export default defineUnlistedScript({
  exclude: ["firefox"],
  main: () => void Object.defineProperty(window, tabwitnessKey, { value: causeLog() }),
});
