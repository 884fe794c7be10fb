export {};

declare module '../../../facts/facts.ts' {
  interface Operations {
    /** The name of a message or an enum. Its text is the scope that it is written in, a space, and the name. */
    protoType: true;
  }

  interface Extra {
    /** On a .proto file: its package. */
    protoPackage?: string;
    /** On a .proto file: where its options put generated code, by the language's name. */
    namespaces?: Record<string, string>;
    /** On a .proto file: the files that it imports, and those of them that it passes on with `import public`. */
    protoImports?: { all: string[]; passed: string[] };
    /** On a method of a service: its request's type. `type` is its response's. */
    request?: TermId;
    /** On a method of a service: the method and path of each of its `google.api.http` rules. */
    httpRules?: [method: string, path: string][];
  }
}
