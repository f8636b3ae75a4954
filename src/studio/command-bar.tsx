// The bottom of the page: what makes the same film without the studio.
import { baseNameOf } from "../app/source.js";
import { formatCommand, formatManifestEntry } from "./project/command.js";
import { listFilesInUse } from "./project/project.js";
import { saveFile } from "./state/download.js";
import { project } from "./state/history.js";
import { Button, CopyButton } from "./widgets/button.js";
import { FlagText } from "./widgets/flag-text.js";

export function CommandBar() {
  const files = listFilesInUse(project.value);
  return (
    <footer class="command-bar">
      <Snippet title="Command" text={formatCommand(project.value)} />
      <Snippet title="Manifest entry" text={formatManifestEntry(project.value)} />
      {files.length > 0 && (
        <section class="files">
          <h2>Files it reads</h2>
          {files.map(([path, { blob, isOnDisk }]) => (
            <Button
              icon="download"
              isPrimary={!isOnDisk}
              title={`The command reads ${path}`}
              onClick={() => saveFile(baseNameOf(path), blob)}
            >
              Save {baseNameOf(path)}
            </Button>
          ))}
        </section>
      )}
    </footer>
  );
}

function Snippet({ title, text }: { title: string; text: string }) {
  return (
    <section class="snippet">
      <h2>{title}</h2>
      <CopyButton label="Copy" title={`Copy the ${title.toLowerCase()}`} text={text} />
      <code tabIndex={0} role="group" aria-label={title}>
        <FlagText text={text} />
      </code>
    </section>
  );
}
