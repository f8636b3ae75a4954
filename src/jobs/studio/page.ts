// Writes the studio's page. The build makes all of it but the film: its pattern, options and files.
import { gzipSync } from "node:zlib";
import type { Context } from "../../app/context.js";
import { findAddedSource } from "../../app/load-source.js";
import type { Settings } from "../../app/options/settings.js";
import { toOptions } from "../../app/options/write-settings.js";
import { errorPlaceOf, type Source } from "../../app/source.js";
import type { StudioData } from "../../app/studio-data.js";
import { encodeUtf8 } from "../../core/bytes.js";
import { LifeError, withPlace } from "../../core/errors.js";
import { tryStat } from "../../io/files/paths.js";
import { readBundledPatterns, readStudioTemplate } from "../../io/package-files.js";
import { readInput } from "../../io/read/input.js";
import { ProtectedInputs } from "../../io/write/destination.js";
import { save, type SaveStatus } from "../../io/write/save.js";
import { type GatheredFiles, gatherFiles, nameInPage } from "./files.js";

/** The template has this where the data goes. */
const DATA_SLOT = "<!--data-->";
/** Every page that was made from the template has this. */
const SIGNATURE = '<meta name="generator" content="life studio"';

export interface PageJob {
  source: Source;
  /** If the user named no pattern, `source` is the empty one, and the page opens on a choice. */
  hasPattern: boolean;
  settings: Settings;
  /** Where the page goes, and whether the user chose that. */
  path: string;
  isPathGiven: boolean;
  /** Where the page's command is to put the film. */
  out: string | undefined;
}

export async function writePage(
  job: PageJob,
  context: Context,
): Promise<{ status: SaveStatus; bytes: number }> {
  const { source, settings, path } = job;
  const files = await gatherFiles(job, context).catch((error: unknown) => {
    throw withPlace(error, errorPlaceOf(source));
  });
  const inputs = new ProtectedInputs().add(source.kind === "stdin" ? 0 : undefined);
  for (const file of files.values()) inputs.add(file.path);
  inputs.checkNotOverwritten([path]);
  if (!job.isPathGiven) await checkIsOwnPage(path);

  const page = encodeUtf8(await buildPage(describeFilm(job, files, context), context));
  const options = {
    check: settings.check ?? false,
    isText: true,
    chunksAreFiles: false,
    hasSizeLimit: false,
    matchesOldFile: undefined,
    asksBeforeWriting: false,
  };
  async function* chunks() {
    yield page;
  }
  return { status: await save({ path }, chunks(), options, context.scheduler), bytes: page.length };
}

/** A web page about a pattern is often saved beside it, under the name that ours would take. */
async function checkIsOwnPage(path: string): Promise<void> {
  if (!tryStat(path)?.isFile() || Buffer.from(await readInput(path)).includes(SIGNATURE)) return;
  const remedy = "Choose another name with --out, or give this one to replace it.";
  throw new LifeError("io", "this file is not a studio's page", remedy, { file: path });
}

function describeFilm(job: PageJob, files: GatheredFiles, context: Context): StudioData {
  const { source, hasPattern, settings, out } = job;
  const add = settings.add?.map((addition) => ({
    ...addition,
    pattern: nameInPage(findAddedSource(addition, context)),
  }));
  return {
    pattern: hasPattern ? nameInPage(source) : undefined,
    options: toOptions({ ...settings, add, check: undefined }),
    out,
    files: [...files].map(([path, file]) => ({
      path,
      packed: gzipSync(file.bytes).toString("base64"),
      isOnDisk: file.path !== undefined,
    })),
    bundled: readBundledPatterns(),
  };
}

/** The page keeps a user's changes under its digest, so that they never show in another film. */
async function buildPage(data: StudioData, { system }: Context): Promise<string> {
  const template = readStudioTemplate();
  // With no < in it, no text can end the script's element.
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const hash = (await system.loadSha256())();
  hash.update(encodeUtf8(template + json));
  const digest = Buffer.from(hash.digest()).toString("hex");
  const element = `<script id="data" type="application/json" data-digest="${digest}">${json}</script>`;
  return template.replace(DATA_SLOT, () => element);
}
