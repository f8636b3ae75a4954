// gifenc ships no types. This is the part that is used.
declare module "gifenc" {
  interface FrameOptions {
    first: boolean;
    palette: number[][];
    colorDepth: number;
    /** -1 plays once, 0 for ever, and n plays n + 1 times. */
    repeat: number;
    /** In milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  interface Encoder {
    writeHeader(): void;
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    bytesView(): Uint8Array;
  }

  export function GIFEncoder(options: { auto: false }): Encoder;
}
