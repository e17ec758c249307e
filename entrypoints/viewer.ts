import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { mountViewer } from "../src/ui/viewer/mount.tsx";

/** The extension never runs this. It is copied into each HTML report. */
export default defineUnlistedScript(mountViewer);
