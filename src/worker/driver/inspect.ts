import type { AccessibleNode } from "../../core/properties/browser-check.ts";
import type { Area } from "../../engine/driver/driver.ts";
import type { DebuggerSession } from "../cdp/debugger-session.ts";

/** Text stays legible, at about a third of the size of the default quality. */
const JPEG_QUALITY = 60;

export async function captureScreenshot(
  session: DebuggerSession,
  format: "jpeg" | "png",
  area?: Area,
): Promise<string> {
  let clip: (Area & { scale: number }) | undefined;
  if (area) {
    // A clip is measured from the top of the document, in pixels before the browser's zoom.
    const { pageX, pageY, zoom = 1 } = (await session.send("Page.getLayoutMetrics")).cssVisualViewport;
    clip = {
      x: (area.x + pageX) * zoom,
      y: (area.y + pageY) * zoom,
      width: Math.max(1, area.width * zoom),
      height: Math.max(1, area.height * zoom),
      scale: 1,
    };
  }
  const quality = format === "jpeg" ? JPEG_QUALITY : undefined;
  const { data } = await session.send("Page.captureScreenshot", { format, quality, clip, optimizeForSpeed: true });
  return `data:image/${format};base64,${data}`;
}

export async function readViewport(session: DebuggerSession): Promise<{ width: number; height: number }> {
  const expression = "({ width: innerWidth, height: innerHeight })";
  const { width, height } = (await session.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  return { width: Number(width) || 0, height: Number(height) || 0 };
}

/** Goes through the DOM domain, which sees closed shadow roots and does not depend on the page's built-ins. */
export async function readAccessibleNode(
  session: DebuggerSession,
  selector: string,
): Promise<AccessibleNode | undefined> {
  try {
    let { nodeId } = (await session.send("DOM.getDocument", { depth: 0 })).root;
    for (const [depth, part] of selector.split(" >>> ").entries()) {
      if (depth > 0) {
        const { node } = await session.send("DOM.describeNode", { nodeId, pierce: true, depth: 0 });
        const inside = node.contentDocument ?? node.shadowRoots?.[0];
        if (!inside) return undefined;
        const backendNodeIds = [inside.backendNodeId];
        [nodeId = 0] = (await session.send("DOM.pushNodesByBackendIdsToFrontend", { backendNodeIds })).nodeIds;
      }
      ({ nodeId } = await session.send("DOM.querySelector", { nodeId, selector: part }));
      if (!nodeId) return undefined;
    }
    const [node] = (await session.send("Accessibility.getPartialAXTree", { nodeId, fetchRelatives: false })).nodes;
    return (
      node && { role: String(node.role?.value ?? ""), name: String(node.name?.value ?? ""), ignored: node.ignored }
    );
  } finally {
    // While it is on, each mutation near these nodes is sent to us.
    await session.tell("DOM.disable");
  }
}
