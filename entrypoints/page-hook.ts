import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { installHook } from "../src/page/hook/install.ts";

export default defineUnlistedScript({ globalName: false, main: installHook });
