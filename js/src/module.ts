/** A WebAssembly module that answers requests. `js/common/exchange.rs` is the other side. */

import type { Cell } from "./types.js";

/** The codes of the line protocol, and `internal` for a fault in demine itself. */
export type ErrorCode =
  | "out-of-range"
  | "bad-size"
  | "bad-mine-count"
  | "bad-board"
  | "game-over"
  | "not-dealt"
  | "gave-up"
  | "no-move"
  | "bad-save"
  | "impossible"
  | "bad-argument"
  | "internal";

/** A refused call. It has changed nothing. */
export class DemineError extends Error {
  override readonly name = "DemineError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** For `impossible`, the number that cannot be met. */
    readonly cell?: Cell,
  ) {
    super(message);
  }
}

/** A file's content. */
export type Bytes = Uint8Array | ArrayBuffer;

interface Exports {
  memory: WebAssembly.Memory;
  room(length: number): number;
  answered(json: number, bytes: number): number;
}

const MOST_BYTES = 256 << 20;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const imports = { host: { milliseconds: () => performance.timeOrigin + performance.now() } };

export class Module {
  #compiled!: WebAssembly.Module;
  #exports!: Exports;
  /** The bytes of the latest reply, until the next call. */
  bytes = new Uint8Array();
  /** Called when all that the module held is lost. */
  onReset?: () => void;

  get isLoaded(): boolean {
    return this.#compiled !== undefined;
  }

  /** The bytes are part of the script, so that every bundler and every page finds them. */
  async load(packed: string): Promise<this> {
    const text = atob(packed);
    const zipped = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    const unzipped = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { module, instance } = await WebAssembly.instantiate(await new Response(unzipped).arrayBuffer(), imports);
    [this.#compiled, this.#exports] = [module, instance.exports as unknown as Exports];
    return this;
  }

  call<T>(values: object, payload: string | Bytes = ""): T {
    const [json, given] = [JSON.stringify(values), typeof payload === "string" ? payload : bytesOf(payload)];
    if (json.length + given.length > MOST_BYTES) {
      throw new DemineError("bad-argument", "at most 256 MiB can be read at once");
    }
    const [failed, reply] = this.#exchange(json, given);
    const value = reply ? JSON.parse(reply) : undefined;
    if (failed) throw new DemineError(value.code, value.message, value.cell);
    return value;
  }

  #exchange(json: string, payload: string | Uint8Array): [boolean, string] {
    const { memory, room, answered } = this.#exports;
    const most = 3 * json.length + (typeof payload === "string" ? 3 : 1) * payload.length;
    try {
      const place = room(most) >>> 0;
      const request = new Uint8Array(memory.buffer, place, most);
      const first = encoder.encodeInto(json, request).written;
      let second = payload.length;
      if (typeof payload === "string") second = encoder.encodeInto(payload, request.subarray(first)).written;
      else request.set(payload, first);
      const receipt = answered(first, second) >>> 0;
      const [failed, text, textLength, bytes, bytesLength] = new Uint32Array(memory.buffer, receipt, 5);
      this.bytes = new Uint8Array(memory.buffer, bytes, bytesLength);
      return [failed === 1, decoder.decode(new Uint8Array(memory.buffer, text, textLength))];
    } catch (trap) {
      this.#exports = new WebAssembly.Instance(this.#compiled, imports).exports as unknown as Exports;
      this.onReset?.();
      throw new DemineError("internal", `the engine ran out of memory, or has a bug: ${trap}`);
    }
  }
}

export function bytesOf(file: Bytes): Uint8Array {
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  const given = (file as unknown) instanceof Blob ? "a Blob; await its arrayBuffer()" : typeof file;
  throw new DemineError("bad-argument", `a file is a Uint8Array or an ArrayBuffer, not ${given}`);
}
