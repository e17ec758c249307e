import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { installPageGuard } from "../src/page/guard/page-guard.ts";

/** The worker evaluates this file inside a function that has these parameters. */
declare const tabwitnessBinding: (payload: string) => void;
declare const tabwitnessIsLate: boolean;

export default defineUnlistedScript({
  exclude: ["firefox"],
  main: () => installPageGuard(tabwitnessBinding, tabwitnessIsLate),
});
