import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { serveObserver } from "../src/observe/serve.ts";

export default defineUnlistedScript({ globalName: false, main: serveObserver });
