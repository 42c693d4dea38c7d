declare module 'restructured' {
  export interface RstNode {
    type: string;
    value?: string;
    children?: RstNode[];
    /** Of a section. */
    depth?: number;
    position?: { start: { offset: number } };
  }

  export interface RstParser {
    parse(source: string, options?: { position?: boolean }): RstNode;
  }

  /** A CommonJS module: Node gives its exports object, and some bundlers give that object's `default`. */
  const exported: RstParser | { default: RstParser };
  export default exported;
}
