import type { OutputName } from "../../encode/outputs.js";
import type { InputName } from "../../formats/inputs.js";
import type { CameraName } from "../../plan/model/options.js";
import type { ShadeName } from "../../render/colours/shades.js";
import type { ThemeName } from "../../render/colours/themes.js";

/** A number, or text such as "2^30" or "1e9+1". */
export type Count = number | `${number}${"" | `^${number}`}${"" | `${"+" | "-"}${number}`}`;

/** One of the camera's keyframes. As text it reads "at=R,C width=CELLS tick=T time=SECONDS". */
export interface Shot {
  /** The cell in the middle of the picture, in the file's own coordinates. */
  at: [r: number, c: number] | `${number},${number}`;
  /** Cells across the picture. */
  width: Count;
  tick?: Count;
  /** Seconds from the start. */
  time?: number;
}

/** The command's long options in camelCase, as a program or a manifest gives them. */
export interface Options {
  auto?: boolean;

  inputFormat?: InputName;
  liveMark?: string;
  inputWidth?: number;
  rule?: string;
  rulePath?: string | string[];
  rotate?: 0 | 90 | 180 | 270;
  flip?: "horizontal" | "vertical";
  seed?: number;
  density?: number;

  ticks?: Count | "auto";
  from?: Count;
  every?: Count;
  duration?: number;
  seamless?: boolean;
  limit?: Count;

  grid?: number | `${number}x${number}` | "fit" | "none";
  edges?: "dead" | "wrap" | "open";
  offset?: [r: number, c: number] | `${number},${number}`;

  camera?: CameraName;
  shots?: (Shot | string)[];

  size?: number | `${number}x${number}`;
  cell?: number;
  margin?: number;
  label?: string | false;
  chart?: "population" | false;
  legend?: boolean;

  theme?: ThemeName;
  alive?: string;
  dead?: string;
  lines?: string | false;
  background?: string;
  ink?: string;
  trail?: number;
  shade?: ShadeName | "marks" | false;

  interval?: number;
  fps?: number;
  hold?: number;
  holdFirst?: number;
  plays?: number | "forever";

  format?: OutputName;
  columns?: number;
  maxBytes?: number | string;
  check?: boolean;
}
