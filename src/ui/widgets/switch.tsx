import type { VNode } from "preact";

interface SwitchProps {
  children: string;
  on: boolean;
  disabled?: boolean;
  title?: string;
  onToggle(): void;
}

export function Switch({ children, on, disabled, title, onToggle }: SwitchProps): VNode {
  return (
    <button
      type="button"
      role="switch"
      class="button flat"
      title={title}
      aria-checked={on}
      aria-disabled={disabled || undefined}
      onClick={disabled ? undefined : () => onToggle()}
    >
      <span class="track" />
      {children}
    </button>
  );
}
