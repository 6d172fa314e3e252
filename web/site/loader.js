// A worker that hands over the compiled WebAssembly. Unpacking it on the page's own thread would freeze the first screen.

import { compile } from "./compile.js";

compile().then(
  (module) => postMessage({ module }),
  (error) => postMessage({ isTooOld: ["ReferenceError", "CompileError"].includes(error.name) }),
);
