// The top of the page: the pattern, undo and redo, and the download.
import { formatBytes } from "../core/text.js";
import { SINGLE_FILM_FORMATS } from "../encode/outputs.js";
import { formatCommand } from "./project/command.js";
import {
  cancelDownload,
  download,
  downloading,
  isVideo,
  outcome,
  progress,
} from "./state/download.js";
import { openChooser } from "./state/editor.js";
import { setOption } from "./state/edits.js";
import { canRedo, canUndo, project, redo, undo } from "./state/history.js";
import { film } from "./state/preview.js";
import { Button, CopyButton, IconButton } from "./widgets/button.js";
import { Icon, Logo } from "./widgets/icon.js";

const FORMAT_NAMES: Record<string, string> = { webp: "WebP", webm: "WebM", png: "PNG still" };

export function Header() {
  return (
    <header class="header">
      <Logo />
      <button
        class="button pattern-name"
        title="Open another pattern"
        onClick={() => openChooser("open")}
      >
        <span>{film.value?.name ?? project.value.pattern}</span>
        <Icon name="down" />
      </button>
      <IconButton icon="undo" label="Undo" keys="Ctrl+Z" disabled={!canUndo.value} onClick={undo} />
      <IconButton
        icon="redo"
        label="Redo"
        keys="Ctrl+Shift+Z"
        disabled={!canRedo.value}
        onClick={redo}
      />
      <div class="export">
        {downloading.value ? <DownloadProgress /> : <Format />}
        <ExportButton />
      </div>
    </header>
  );
}

function Format() {
  const { file } = outcome.value ?? {};
  const { width, height } = film.value ?? {};
  const facts = [width && `${width} × ${height}`, file && formatBytes(file.size)];
  return (
    <>
      <span class="muted facts">
        {isVideo.value ? "Video is made by the command" : facts.filter(Boolean).join(" · ")}
      </span>
      <select
        name="format"
        aria-label="Format"
        value={project.value.settings.format ?? "gif"}
        onChange={({ currentTarget: { value } }) =>
          setOption("format", value === "gif" ? undefined : value)
        }
      >
        {SINGLE_FILM_FORMATS.map((format) => (
          <option value={format}>{FORMAT_NAMES[format] ?? format.toUpperCase()}</option>
        ))}
      </select>
    </>
  );
}

/** It stays one button as it turns into Cancel, so that it keeps the keyboard. */
function ExportButton() {
  // The second half of a double click would cancel what the first has started.
  const once = (action: () => unknown) => (event: MouseEvent) => event.detail < 2 && action();
  if (downloading.value) return <Button onClick={once(cancelDownload)}>Cancel</Button>;
  if (isVideo.value)
    return <CopyButton isPrimary label="Copy command" text={formatCommand(project.value)} />;
  return (
    <Button isPrimary icon="download" onClick={once(download)}>
      Download
    </Button>
  );
}

function DownloadProgress() {
  const { stage, done = 0, total = 1 } = progress.value ?? {};
  return (
    <>
      <span class="muted facts">Making {downloading.value!.name}</span>
      <progress aria-label="Download" value={stage === "rendering" ? done / total : undefined} />
    </>
  );
}
