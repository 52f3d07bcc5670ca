// Which documents sema serves.

export interface Filter {
  scheme: string;
  language?: string;
  pattern?: string;
}

export function documentFilters(servesC: boolean): Filter[] {
  const languages = ["cminus", "sysy", "cmm", "pl0", ...(servesC ? ["c"] : [])];
  const filters: Filter[] = languages.flatMap((language) => ["file", "untitled"].map((scheme) => ({ scheme, language })));
  // VS Code takes `.h` for C++.
  return servesC ? [...filters, { scheme: "file", pattern: "**/*.h" }] : filters;
}
