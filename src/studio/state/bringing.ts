// Takes in what the user brings: a pattern's name, pasted text, or files. A pattern is read before
// it joins the project, so a bad one changes nothing.
import { batch, signal } from "@preact/signals";
import { baseNameOf, parseGeneratedSource } from "../../app/source.js";
import { inputTooLarge, LIMITS } from "../../core/limits.js";
import { printable } from "../../core/text.js";
import { parseRulePath } from "../../formats/find-rule.js";
import { RULE_FILE_NAME } from "../../formats/rule-text.js";
import {
  checkSettings,
  type Project,
  type ProjectFile,
  toRequest,
  withPattern,
} from "../project/project.js";
import { goTo, placeBeside } from "./directing.js";
import { chooser, refusal, tool } from "./editor.js";
import { WorkerClient, toFailure } from "./worker-client.js";
import { change, project } from "./history.js";
import { BUNDLED } from "./page-data.js";

type Files = [path: string, file: ProjectFile][];

const FONT_FILE_NAME = /\.(ttf|otf|ttc)$/i;
/** The extension that a pasted pattern gets, by its format. Any other gets "txt". */
const EXTENSIONS: Record<string, string> = { rle: "rle", macrocell: "mc", cells: "cells" };

/** This worker reads what is brought, and draws the bundled patterns for the chooser. */
export const reader = new WorkerClient();
/** The chooser's text. It outlives the dialog, so that text which was refused can be mended. */
export const pastedText = signal("");
export const isReading = signal(false);

/** The files of a pattern that was refused, perhaps for want of a rule file that is yet to come. */
let refusedFiles: Files = [];

export function bringName(name: string): Promise<void> {
  return attempt(() => bringPattern(name, []));
}

export function bringText(text: string): Promise<void> {
  const name = text.trim();
  const isAdded = chooser.value === "add";
  pastedText.value = text;
  return attempt(async () => {
    const isName =
      BUNDLED.some(({ id }) => id === name.toLowerCase()) || parseGeneratedSource(name);
    if (isName && name === printable(name)) await bringPattern(name, []);
    else {
      const file = createFile(new Blob([text]), false);
      const format = await read("pasted", [["pasted", file]]);
      const path = chooseUnusedPath("pasted", EXTENSIONS[format] ?? "txt");
      acceptPattern(path, [[path, file]], isAdded);
    }
    pastedText.value = "";
  });
}

/** A pattern may come with its rule file, and a font with either or alone. */
export function bringFiles(given: File[]): Promise<void> {
  return attempt(async () => {
    const brought = await Promise.all(given.map(copyFile));
    const find = (files: Files, isWanted: (path: string) => boolean) =>
      files.map(([path]) => path).find(isWanted);
    const isPattern = (path: string) => !RULE_FILE_NAME.test(path) && !FONT_FILE_NAME.test(path);
    const rule = find(brought, (path) => parseRulePath(path) === path);
    const font = find(brought, (path) => FONT_FILE_NAME.test(path));
    const files = rule && !find(brought, isPattern) ? [...refusedFiles, ...brought] : brought;
    const pattern = find(files, isPattern);
    refusedFiles = files;
    if (pattern) await bringPattern(pattern, files);
    refusedFiles = [];
    if (pattern && !font) return;

    const { settings } = project.value;
    const named = { font: font ?? settings.font, rule: (!pattern && rule) || settings.rule };
    change({
      ...withMoreFiles(project.value, files),
      settings: checkSettings({ ...settings, ...named }),
    });
  });
}

async function bringPattern(name: string, files: Files): Promise<void> {
  const isAdded = chooser.value === "add";
  await read(name, files);
  acceptPattern(name, files, isAdded);
}

function acceptPattern(name: string, files: Files, isAdded: boolean): void {
  const old = withMoreFiles(project.value, files);
  batch(() => {
    chooser.value = undefined;
    tool.value = "move";
    if (isAdded) {
      const add = [...(old.settings.add ?? []), { at: placeBeside(), pattern: name }];
      change({ ...old, settings: checkSettings({ ...old.settings, add }) });
      goTo({ list: "add", index: add.length - 1 });
    } else {
      // A file of the same name is the same pattern, edited. Its shots and notes still suit it.
      change(name === old.pattern && files.length > 0 ? old : withPattern(old, name));
    }
  });
}

/** Throws if the pattern cannot be read, and else gives the name of its format. */
function read(name: string, files: Files): Promise<string> {
  const trial = withPattern(withMoreFiles(project.value, files), name);
  return reader.call((worker) => worker.read(toRequest(trial)!));
}

async function attempt(bring: () => Promise<void>): Promise<void> {
  refusal.value = undefined;
  isReading.value = true;
  try {
    await bring();
  } catch (error) {
    refusal.value = toFailure(error);
  } finally {
    isReading.value = false;
  }
}

/** A `File` can no longer be read once it has changed on the disk, so its bytes are copied. */
async function copyFile(file: File): Promise<Files[number]> {
  const path = printable(baseNameOf(file.name));
  const limit = FONT_FILE_NAME.test(path) ? LIMITS.fontBytes : LIMITS.inputBytes;
  if (file.size > limit) throw inputTooLarge().at({ file: path });
  return [path, createFile(await new Response(file.stream()).blob(), true)];
}

function createFile(blob: Blob, isOnDisk: boolean): ProjectFile {
  return { id: crypto.getRandomValues(new Uint32Array(2)).join(), blob, isOnDisk };
}

function withMoreFiles(old: Project, files: Files): Project {
  return { ...old, files: new Map([...old.files, ...files]) };
}

function chooseUnusedPath(stem: string, extension: string): string {
  let path = `${stem}.${extension}`;
  for (let number = 2; project.value.files.has(path); number++)
    path = `${stem}-${number}.${extension}`;
  return path;
}
