import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { installScanner } from "../src/axe/in-page/scan.ts";

export default defineUnlistedScript({ exclude: ["firefox"], globalName: false, main: installScanner });
