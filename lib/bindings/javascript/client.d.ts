// The types of the imports that the Vite plug-in answers. Add "splinebake/client" to "types" in tsconfig.json.
declare module '*?bake' {
  const level: { glb: import('splinebake').Bytes; world: import('splinebake').Bytes; diagnostics: import('splinebake').Diagnostic[] };
  export default level;
}

declare module '*?bake=world' {
  const level: { world: import('splinebake').Bytes; diagnostics: import('splinebake').Diagnostic[] };
  export default level;
}

declare module '*?bake=2d' {
  const level: { level2d: string; world: import('splinebake').Bytes; diagnostics: import('splinebake').Diagnostic[] };
  export default level;
}

declare module '*?bake=url' {
  const level: { glb: string; world: string; diagnostics: import('splinebake').Diagnostic[] };
  export default level;
}
