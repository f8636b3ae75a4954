import { panelTab } from "../state/editor.js";
import { DirectTab } from "./direct-tab.js";
import { StyleTab } from "./style-tab.js";

export function Panel() {
  return (
    <aside class="panel" aria-label="Options">
      <div class="tabs" role="tablist">
        {(["Style", "Direct"] as const).map((name) => (
          <button
            role="tab"
            aria-selected={panelTab.value === name}
            onClick={() => (panelTab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div key={panelTab.value} class="tab" role="tabpanel" aria-label={panelTab.value}>
        {panelTab.value === "Style" ? <StyleTab /> : <DirectTab />}
      </div>
    </aside>
  );
}
