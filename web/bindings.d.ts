// What wasm-bindgen makes of crates/wasm. `cargo xtask web` puts it before worker.js.

declare namespace wasm_bindgen {
  function initSync(options: { module: WebAssembly.Module }): void;
  function answer(request: string): string;
  class FileJob {
    constructor(bytes: Uint8Array, request: string);
    step(effort: number): Uint8Array<ArrayBuffer> | undefined;
    findings(): string;
    free(): void;
  }
}
