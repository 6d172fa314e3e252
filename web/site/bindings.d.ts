// What gridlift.js uses of the module that wasm-bindgen makes from src/browser.

export default function instantiate(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function answer(route: string, query: string, body: Uint8Array, receiver: object): void;
export function __wbg_reset_state(): void;
