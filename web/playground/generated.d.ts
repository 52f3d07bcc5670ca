// The modules that `build.mjs` supplies.

declare module "#engine" {
  export class Engine {
    ask(request: string): string;
  }
  export function initSync(options: { module: WebAssembly.Module }): void;
}

declare module "#examples" {
  const examples: import("./protocol.js").Program[];
  export default examples;
}
