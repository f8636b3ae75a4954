// Reads what `life studio` and the build have put in the page.
import { fromBase64 } from "@exodus/bytes/base64.js";
import { readSettings } from "../../app/options/settings.js";
import type { StudioData } from "../../app/studio-data.js";
import { checkSettings, type Project, type ProjectFile } from "../project/project.js";

const element = document.getElementById("data")!;
const data = JSON.parse(element.textContent) as StudioData;

/** It differs between any two pages that do not start from the same film. */
export const PAGE_DIGEST = element.dataset.digest!;
export const BUNDLED = data.bundled;

export async function readFirstProject(): Promise<Project> {
  const { pattern, options, out } = data;
  const files = new Map<string, ProjectFile>();
  for (const { path, packed, isOnDisk } of data.files)
    files.set(path, { id: path, blob: await unpack(packed), isOnDisk });
  return { pattern, settings: checkSettings(readSettings(options)), out, files };
}

export function readWorkerScript(): Promise<Blob> {
  return unpack(document.getElementById("worker")!.textContent, "text/javascript");
}

function unpack(base64: string, type = ""): Promise<Blob> {
  const stream = new Blob([fromBase64(base64)]).stream();
  const headers = { "content-type": type };
  return new Response(stream.pipeThrough(new DecompressionStream("gzip")), { headers }).blob();
}
