// Gathers the files that a film needs, for a page that will have no disk to read them from. The
// film's patterns and font are loaded as a run loads them, and each file that is read is kept.
import { listAllSources } from "../../app/comparison.js";
import type { Context } from "../../app/context.js";
import { loadFontFor } from "../../app/load-source.js";
import { type PatternRequest, preparePattern } from "../../app/load.js";
import { baseNameOf, type Source, type Sources } from "../../app/source.js";
import { resolveScript } from "../../app/with-script.js";
import type { RuleFile } from "../../formats/rule-text.js";

/** The keys are the paths that the page knows the files by. What came by a pipe has no `path`. */
export type GatheredFiles = Map<string, { bytes: Uint8Array; path?: string }>;

export async function gatherFiles(asked: PatternRequest, outer: Context): Promise<GatheredFiles> {
  const files: GatheredFiles = new Map();
  const sources = recordReads(outer.sources, files);
  const { request, context } = await resolveScript(asked, undefined, { ...outer, sources });
  await preparePattern(request, context);
  await loadFontFor([], request.settings, context);
  for (const source of listAllSources(asked, outer)) {
    if (isPiped(source)) files.set(nameInPage(source), { bytes: source.content });
  }
  return files;
}

/** A pipe cannot be named again, so what came through it gets the name of a file to save it as. */
export function nameInPage(source: Source): string {
  return isPiped(source) ? `${source.stem}.txt` : source.input;
}

function isPiped(source: Source): source is Source & { content: Uint8Array } {
  return source.content instanceof Uint8Array;
}

function recordReads(sources: Sources, files: GatheredFiles): Sources {
  function record(name: string, bytes: Uint8Array, path = name): Uint8Array {
    files.set(name, { bytes, path });
    return bytes;
  }

  /** A page may be shared, so it does not say in which folder a rule's name was found. */
  function recordRule(file: RuleFile, name = baseNameOf(file.path)): RuleFile {
    const { path, colours } = file;
    function read(): Uint8Array {
      let unused = name;
      // One file may give a rule its colours, and another of the same name its transitions.
      while ((files.get(unused)?.path ?? path) !== path) unused = `more/${unused}`;
      return record(unused, file.read(), path);
    }
    return { path, read, colours: colours && recordRule(colours) };
  }

  return {
    ...sources,
    async read(source, scheduler) {
      const bytes = await sources.read(source, scheduler);
      return source.kind === "file" && !isPiped(source) ? record(source.input, bytes) : bytes;
    },
    readFont: async (path) => record(path, await sources.readFont(path)),
    ruleFiles(...given) {
      const finder = sources.ruleFiles(...given);
      return {
        findByPath: (path) => recordRule(finder.findByPath(path), path),
        findByName: (name) =>
          finder.findByName(name).map((file) => ({ ...file, ...recordRule(file) })),
      };
    },
  };
}
