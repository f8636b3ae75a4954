import { capitalise } from "../../core/text.js";
import { addCaption, chooseTool, turn } from "../state/directing.js";
import { openChooser, selection, type Tool, tool } from "../state/editor.js";
import { Icon, type IconName } from "../widgets/icon.js";

/** `key` is the tool's shortcut, and `hint` says how it is used. */
export const TOOLS: { name: Tool; key: string; hint: string }[] = [
  { name: "move", key: "V", hint: "Drag to pan, and scroll or pinch to zoom" },
  { name: "label", key: "L", hint: "Click where the label goes" },
  { name: "arrow", key: "A", hint: "Drag from the arrow's tail to its tip" },
  { name: "outline", key: "O", hint: "Drag a box around the cells" },
  { name: "tint", key: "T", hint: "Drag a box around the part to tint" },
  { name: "crop", key: "C", hint: "Drag a box around the cells to keep" },
];

export function Toolbar() {
  const buttons = TOOLS.map(({ name, key, hint }) => (
    <ToolButton
      icon={name}
      title={`${hint} (${key})`}
      isPressed={tool.value === name}
      onClick={() => chooseTool(name)}
    />
  ));
  const { list, index } = selection.value ?? {};
  return (
    <div class="toolbar" role="group" aria-label="Tools">
      {buttons.slice(0, -1)}
      <ToolButton icon="caption" title="Add a caption under the cells (N)" onClick={addCaption} />
      <hr />
      <ToolButton
        icon="pattern"
        title="Add a pattern to the scene"
        onClick={() => openChooser("add")}
      />
      <ToolButton
        icon="turn"
        title={`Turn the ${list === "add" ? "selected" : "main"} pattern clockwise`}
        onClick={() => turn(list === "add" ? index : undefined)}
      />
      {buttons.at(-1)}
    </div>
  );
}

interface ToolButtonProps {
  /** It is the button's label too. */
  icon: IconName;
  title: string;
  isPressed?: boolean;
  onClick: () => void;
}

function ToolButton({ icon, isPressed, ...rest }: ToolButtonProps) {
  return (
    <button aria-pressed={isPressed} {...rest}>
      <Icon name={icon} />
      {capitalise(icon)}
    </button>
  );
}
