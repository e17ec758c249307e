import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { serveObserver } from "../src/page/observer/serve.ts";

export default defineUnlistedScript({ globalName: false, main: serveObserver });
