/** Positions from pictures. */

import { type Bytes, DemineError, Module, bytesOf } from "./module.js";
import type { Cell, Setup } from "./types.js";

export interface Screenshot extends Setup {
  /** A usual one, if the total is not known. */
  density: number | null;
  /** The cells that could not be made out, and are taken for hidden. */
  doubtful: Cell[];
  /** What its user should be told about the reading. */
  notes: string[];
  /** The board alone, as a PNG file. */
  picture: Uint8Array;
}

/** Rows of RGBA pixels, as in an `ImageData`. */
export interface Pixels {
  width: number;
  data: Uint8ClampedArray | Uint8Array;
}

export const reader = new Module();

/** Once the `reader` is loaded. */
export async function readPicture(given: Bytes | Blob | Pixels): Promise<Screenshot> {
  const picture = given instanceof Blob ? await given.arrayBuffer() : given;
  const { width, data } =
    picture instanceof Object && "width" in picture ? picture : { width: undefined, data: picture };
  if (width !== undefined && (width | 0) !== Math.abs(width))
    throw new DemineError("bad-argument", `a picture is not ${width} pixels wide`);
  const bytes = bytesOf(data as Bytes);
  return { ...reader.call<Screenshot>({ width }, bytes), picture: reader.bytes.slice() };
}
