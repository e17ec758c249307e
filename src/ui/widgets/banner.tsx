import type { ComponentChildren, VNode } from "preact";
import { Icon } from "./icon.tsx";

const ICONS = { bad: "violation", warn: "review", good: "fixed", plain: "info" } as const;

interface BannerProps {
  tone: keyof typeof ICONS;
  children: ComponentChildren;
  action?: ComponentChildren;
}

export function Banner({ tone, children, action }: BannerProps): VNode {
  return (
    <div class={`banner ${tone}`}>
      <Icon name={ICONS[tone]} />
      <p>{children}</p>
      {action}
    </div>
  );
}
