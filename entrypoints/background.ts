import { defineBackground } from "wxt/utils/define-background";
import { serveClients } from "../src/worker/serve-clients.ts";
import { serveOverlay } from "../src/worker/serve-overlay.ts";
import { createService } from "../src/worker/service.ts";
import { stayAwakeForRuns } from "../src/worker/stay-awake.ts";
import { forgetSecretsOfClosedTabs } from "../src/worker/tab-secrets.ts";
import { serveToolbar } from "../src/worker/toolbar.ts";

export default defineBackground(() => {
  const service = createService();
  serveClients(service);
  serveToolbar(service);
  serveOverlay(service);
  stayAwakeForRuns(service);
  forgetSecretsOfClosedTabs();
});
