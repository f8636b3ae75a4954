import type { OutputName } from "../../encode/outputs.js";
import type { InputName } from "../../formats/inputs.js";
import type { ThemeName } from "../../render/themes.js";

/** The command's long options in camelCase, as a program or a manifest gives them. */
export interface Options {
  inputFormat?: InputName;
  liveMark?: string;
  rule?: string;
  rotate?: 0 | 90 | 180 | 270;
  flip?: "horizontal" | "vertical";
  seed?: number;
  density?: number;

  ticks?: number | "auto";
  from?: number;
  every?: number;
  seamless?: boolean;
  limit?: number;

  grid?: number | `${number}x${number}` | "fit";
  edges?: "dead" | "wrap" | "open";
  offset?: [r: number, c: number] | `${number},${number}`;

  size?: number;
  cell?: number;
  margin?: number;
  label?: string | false;

  theme?: ThemeName;
  alive?: string;
  dead?: string;
  lines?: string | false;
  background?: string;
  ink?: string;
  trail?: number;

  interval?: number;
  fps?: number;
  hold?: number;
  plays?: number | "forever";

  format?: OutputName;
  columns?: number;
  maxBytes?: number | string;
  check?: boolean;
}
