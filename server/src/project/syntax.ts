/** The syntax tree is the one part of the compiler that the analysis sees. */
export * from "typescript/ast";
