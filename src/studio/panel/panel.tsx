import { useEffect, useState } from "preact/hooks";
import { panelTab } from "../state/editor.js";
import { DirectTab } from "./direct-tab.js";
import { StyleTab } from "./style-tab.js";

export function Panel() {
  // The controls come after the page's first paint, which they would make take twice as long.
  const [isPainted, setPainted] = useState(false);
  useEffect(() => setPainted(true), []);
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
        {isPainted && (panelTab.value === "Style" ? <StyleTab /> : <DirectTab />)}
      </div>
    </aside>
  );
}
