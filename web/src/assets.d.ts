/** The name that the build gives each class of the stylesheet. It refuses a class that is not there. */
declare module '*.module.css' {
  const classes: Readonly<Record<string, string>>;
  export = classes;
}

/** The package comes without types. */
declare module 'gifenc' {
  type Pixels = Uint8Array | Uint8ClampedArray;
  interface FrameOptions {
    palette?: number[][];
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  export function quantize(rgba: Pixels, maxColours: number): number[][];
  export function applyPalette(rgba: Pixels, palette: number[][]): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indexed: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
