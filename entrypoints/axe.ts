import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { installScanner } from "../src/page/axe/scan.ts";

export default defineUnlistedScript({ exclude: ["firefox"], globalName: false, main: installScanner });
