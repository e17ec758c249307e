import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { installSentry } from "../src/page/guard/sentry.ts";

/** The worker evaluates this file inside a function that has this parameter. */
declare const tabwitnessBinding: (payload: string) => void;

export default defineUnlistedScript({ exclude: ["firefox"], main: () => installSentry(tabwitnessBinding) });
