import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  children: ComponentChildren;
  onClick(): void;
  icon?: IconName;
  /** `icon` shows the label only as a tooltip. */
  look?: "primary" | "outlined" | "flat" | "link" | "icon";
  disabled?: boolean;
  title?: string;
  /** For a button that turns into its opposite, so that a double click does not undo itself. */
  singleClick?: boolean;
}

/** Disabled through ARIA alone, because a natively disabled button drops the focus that it holds. */
export function Button({
  children,
  onClick,
  icon,
  look = "outlined",
  disabled,
  title,
  singleClick,
}: ButtonProps): VNode {
  return (
    <button
      type="button"
      class={`button ${look === "icon" ? "icon-only" : look}`}
      title={title ?? (look === "icon" && typeof children === "string" ? children : undefined)}
      aria-disabled={disabled || undefined}
      onClick={disabled ? undefined : ({ detail }) => (singleClick && detail > 1) || onClick()}
    >
      {icon && <Icon name={icon} />}
      <span class={look === "icon" ? "visually-hidden" : undefined}>{children}</span>
    </button>
  );
}
