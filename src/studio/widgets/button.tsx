import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.js";

const COPIED_MS = 1500;

interface ButtonProps {
  icon?: IconName;
  isPrimary?: boolean;
  disabled?: boolean;
  title?: string;
  onClick: (event: MouseEvent) => unknown;
  children?: ComponentChildren;
}

export function Button({ icon, isPrimary, children, ...rest }: ButtonProps) {
  return (
    <button class={isPrimary ? "button primary" : "button"} {...rest}>
      {icon && <Icon name={icon} />}
      <span>{children}</span>
    </button>
  );
}

interface IconButtonProps extends Pick<ButtonProps, "disabled" | "onClick"> {
  icon: IconName;
  label: string;
  /** Its keyboard shortcut. */
  keys?: string;
}

export function IconButton({ icon, label, keys, disabled, onClick }: IconButtonProps) {
  return (
    <button
      class="icon-button"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface CopyButtonProps extends Pick<ButtonProps, "isPrimary" | "title"> {
  label: string;
  text: string;
}

export function CopyButton({ label, text, ...rest }: CopyButtonProps) {
  const result = useSignal<string | undefined>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      result.value = "Copied";
    } catch {
      // A page that is hosted without HTTPS has no clipboard.
      result.value = "Select it to copy";
    }
    setTimeout(() => (result.value = undefined), COPIED_MS);
  }
  return (
    <Button icon={result.value === "Copied" ? "done" : "copy"} onClick={copy} {...rest}>
      {result.value ?? label}
    </Button>
  );
}

interface FileButtonProps {
  id?: string;
  name?: string;
  accept?: string;
  multiple?: boolean;
  onFiles: (files: File[]) => unknown;
  children: ComponentChildren;
}

export function FileButton({ onFiles, children, ...rest }: FileButtonProps) {
  return (
    <label class="button">
      <input
        type="file"
        class="unseen"
        onChange={({ currentTarget: input }) => {
          if (input.files?.length) onFiles([...input.files]);
          // Without this, choosing the same file again would not count as a change.
          input.value = "";
        }}
        {...rest}
      />
      <span>{children}</span>
    </label>
  );
}
