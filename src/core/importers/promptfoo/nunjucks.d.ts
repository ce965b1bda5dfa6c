declare module "nunjucks/browser/nunjucks.js" {
  /** Which of these a node has depends on its `typename`. */
  export interface Node {
    typename: string;
    value: unknown;
    children: Node[];
    target: Node;
    targets: Node[];
    val: Node;
    cond: Node;
    body: Node;
    else_: Node | null;
    arr: Node;
    name: Node;
    args: Node;
    left: Node;
    right: Node;
    expr: Node;
    ops: { type: string; expr: Node }[];
  }

  const nunjucks: {
    parser: { parse(template: string): Node };
    Environment: new (loaders: []) => { getFilter(name: string): (...values: unknown[]) => unknown };
  };
  export default nunjucks;
}
