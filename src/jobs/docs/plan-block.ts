// Works out what a block of a page shows, and what its images are called.
import { join, relative, sep } from "node:path";
import {
  createComparison,
  givenRulesOf,
  listAllSources,
  type OutputRequest,
} from "../../app/comparison.js";
import type { Platform } from "../../app/context.js";
import { mergeSettings, type Settings } from "../../app/options/settings.js";
import { toOptions } from "../../app/options/write-settings.js";
import { createMemorySource, slugify } from "../../app/source.js";
import { LifeError } from "../../core/errors.js";
import { quoted } from "../../core/text.js";
import { parseRulePath } from "../../formats/find-rule.js";
import { canonicalisePath } from "../../io/files/paths.js";
import { sha256 } from "../../io/read/digest.js";
import { isOnDisk } from "../batch/output-template.js";
import { resolvePaths } from "../batch/relative-paths.js";
import type { Job } from "../job.js";
import type { Block } from "../markdown/blocks.js";
import { createJobsByOut, createJobsByStem } from "./image-jobs.js";
import { decodePart } from "./markdown-page.js";

/** The options that a block gives, or that the command line gives for every block. */
export interface BlockOptions {
  settings: Settings;
  out: string | undefined;
  alt: string | undefined;
}

export interface BlockCommand extends BlockOptions {
  patterns: string[];
  /** Only a comparison has a list of rules. It is empty if each pattern keeps its own. */
  rules: string[] | undefined;
}

export interface PlanOptions {
  /** Parses what follows the word "life" in a block. */
  readCommand: (text: string) => BlockCommand;
  defaults: BlockOptions;
  /** The value of --images. */
  imageFolder: string | undefined;
}

export interface BlockPlan {
  /** One image, or a light one and a dark one. */
  images: Job[];
  /** Two blocks have the same key if they make the same pictures in the same files. */
  key: string;
  /** Whether the names were made up here, and not given by --out. */
  hasGeneratedNames: boolean;
  alt: string | undefined;
}

const DEFAULT_FOLDER = "life";
const DIGITS_IN_NAME = 6;
/** The line that names a pattern in an RLE or a drawing. */
const NAME_LINE = /^(?:#N |!Name:)(.*[\p{L}\p{N}].*)/mu;

/** `folder` is the page's. The platform's sources decide which files the block may name. */
export function planBlock(
  block: Block,
  folder: string,
  { readCommand, defaults, imageFolder = join(folder, DEFAULT_FOLDER) }: PlanOptions,
  platform: Platform,
): BlockPlan {
  const command = readCommand(decodePart(block.command));
  const fence = block.pattern === undefined ? undefined : decodePart(block.pattern);
  // The name that a block gives its image says more about the format than a default does.
  const inherited = { ...defaults.settings, ...(command.out && { format: undefined }) };
  const request = createRequest(command, fence, folder, inherited, platform);
  const out = command.out ?? defaults.out;
  const alt = command.alt ?? defaults.alt;

  // The digest is in the images' names, so it must not depend on where in its page the block is,
  // on the working folder, or on the release.
  const options = toOptions({ ...mergeSettings(inherited, command.settings), check: undefined });
  const pathsFrom = out === undefined ? imageFolder : ".";
  const digest = sha256(
    JSON.stringify([
      [command.patterns, command.rules, fence],
      Object.entries(options).sort(([a], [b]) => (a < b ? -1 : 1)),
      listPaths(request, platform).map((path) => relative(pathsFrom, path).split(sep)),
    ]),
  );
  const name = NAME_LINE.exec(fence ?? "")?.[1] ?? request.source.stem;
  const stem = `${slugify(name).toLowerCase()}-${digest.slice(0, DIGITS_IN_NAME)}`;
  const images =
    out === undefined
      ? createJobsByStem(request, stem, imageFolder)
      : createJobsByOut(request, out, command.out === undefined ? "" : folder);
  const key = [digest, ...imagePathsOf({ images }).map(canonicalisePath)].join("\0");
  return { images, key, hasGeneratedNames: out === undefined, alt };
}

export function imagePathsOf({ images }: Pick<BlockPlan, "images">): string[] {
  return images.map(({ target }) => target.path);
}

function createRequest(
  command: BlockCommand,
  fence: string | undefined,
  folder: string,
  defaults: Settings,
  { sources }: Platform,
): OutputRequest {
  const { patterns, rules, settings: own } = resolvePaths(folder, command);
  checkPatternCount(command, fence !== undefined);
  const settings = mergeSettings(defaults, own);
  const found = patterns.map((each) => sources.find(each, folder));
  if (fence !== undefined) {
    found.unshift(createMemorySource(fence));
    // A rule file beside the page is beside the fence's pattern.
    settings.rulePath = [folder, ...(settings.rulePath ?? [])];
  }
  const inputs = found.map((source) => ({ source }));
  return rules ? createComparison(inputs, rules, settings) : { ...inputs[0]!, settings };
}

function checkPatternCount({ patterns, rules }: BlockCommand, isFence: boolean): void {
  const count = patterns.length + Number(isFence);
  if (count === 0) {
    const remedy = "Name one, as in <!-- life glider -->.";
    throw new LifeError("usage", "the block names no pattern", remedy);
  }
  if (count === 1 || rules) return;
  throw new LifeError(
    "usage",
    `the block has a second pattern, ${quoted(patterns[isFence ? 0 : 1]!)}`,
    'Put a value that has spaces in quotes, or write "life compare". A comment that is not a block must not start with "life".',
  );
}

/** Lists the files and folders that the block reads from. */
function listPaths(request: OutputRequest, platform: Platform): string[] {
  const { font, rulePath = [] } = request.settings;
  const patternFiles = listAllSources(request, platform).filter(isOnDisk);
  return [
    ...patternFiles.map(({ input }) => input),
    ...givenRulesOf(request).flatMap((rule) => parseRulePath(rule) ?? []),
    ...(typeof font === "string" ? [font] : []),
    ...rulePath,
  ];
}
