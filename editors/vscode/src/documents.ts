// Which documents sema serves.

export interface Filter {
  scheme: string;
  language?: string;
  pattern?: string;
}

export function documentFilters(servesC: boolean): Filter[] {
  const languages = servesC ? ["cminus", "pl0", "c"] : ["cminus", "pl0"];
  const filters: Filter[] = languages.flatMap((language) => ["file", "untitled"].map((scheme) => ({ scheme, language })));
  // VS Code takes `.h` for C++.
  return servesC ? [...filters, { scheme: "file", pattern: "**/*.h" }] : filters;
}
