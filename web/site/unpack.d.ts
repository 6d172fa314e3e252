// What compile.js uses of the module that wasm-bindgen makes from web/pack/unpack.rs.

export default function instantiate(options: { module_or_path: BufferSource }): Promise<unknown>;
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer>;
export function __wbg_reset_state(): void;
