/** workerd compiles a bundled wasm file ahead of time, and imports it as a module. */
declare module '*.wasm' {
  const compiled: WebAssembly.Module;
  export default compiled;
}
