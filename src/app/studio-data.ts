// What `life studio` writes into its page, and the page reads.
import type { Options } from "./options/options.js";
import type { BundledPattern } from "./source.js";

export interface StudioData {
  /** The pattern as a command names it. Without one, the page opens on a choice. */
  pattern: string | undefined;
  options: Options;
  /** The film's path, if the command gave one. */
  out: string | undefined;
  files: EmbeddedFile[];
  bundled: BundledPattern[];
}

export interface EmbeddedFile {
  /** The path by which the pattern or an option names it. */
  path: string;
  /** Its bytes, gzipped and then in base64. */
  packed: string;
  /** If it is not on the user's disk, it must be saved there before the command can run. */
  isOnDisk: boolean;
}
