import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { followCauses } from "../src/page/cause/clues.ts";

/** The worker evaluates this file inside a function that has these parameters. */
declare const tabwitnessKey: symbol;
declare const tabwitnessLifeMs: number;

export default defineUnlistedScript({
  exclude: ["firefox"],
  main: () => void Object.defineProperty(window, tabwitnessKey, { value: followCauses(tabwitnessLifeMs) }),
});
