// Only numbers, colours and the font's outlines ever become markup. A label is drawn as outlines, so
// no text of the user's is in the file.
import { toBase64url } from "@exodus/bytes/base64.js";
import { encodeUtf8 } from "../../core/bytes.js";
import type { Box } from "../../core/geometry.js";
import type { Hash } from "../../core/system.js";

type Attributes = Record<string, string | number | undefined>;

export function rounded(value: number, digits = 2): number {
  return Number(value.toFixed(digits));
}

export function opening(name: string, attributes: Attributes): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === "number" ? rounded(value) : value}"`,
  );
  return `<${name}${written.join("")}>`;
}

export function element(name: string, attributes: Attributes, content = ""): string {
  const tag = opening(name, attributes);
  return content ? `${tag}${content}</${name}>` : `${tag.slice(0, -1)}/>`;
}

/** Scales about the origin, which then moves to x, y. */
export function placing(scale: number, x: number, y: number): string {
  return `translate(${rounded(x)} ${rounded(y)})scale(${rounded(scale, 5)})`;
}

export function outlineOf({ x, y, width, height }: Box): string {
  return `M${rounded(x)} ${rounded(y)}h${rounded(width)}v${rounded(height)}H${rounded(x)}z`;
}

/** Writes each piece of markup once, and refers to it from then on. */
export class Parts {
  private readonly ids = new Set<string>();
  private readonly uses = new WeakMap<object, string>();

  constructor(private readonly sha256: () => Hash) {}

  use(markup: string, attributes: Attributes = {}): string {
    if (!markup) return "";
    // Named by content, so that two pictures pasted into one page cannot mix up their parts.
    const id = `p${toBase64url(this.sha256().update(encodeUtf8(markup)).digest()).slice(0, 8)}`;
    const definition = this.ids.has(id) ? "" : `<defs>${element("g", { id }, markup)}</defs>`;
    this.ids.add(id);
    return definition + element("use", { href: `#${id}`, ...attributes });
  }

  /** For markup that may define parts of its own, and so would differ if it were made again. */
  useOnceMade(drawing: object, make: () => string): string {
    const known = this.uses.get(drawing);
    if (known !== undefined) return known;
    const markup = make();
    const first = this.use(markup);
    this.uses.set(drawing, this.use(markup));
    return first;
  }
}
