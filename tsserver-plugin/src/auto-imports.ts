import type * as ts from "@typescript/typescript6";
import { API_TYPES, ENTRIES, NODE_TYPES } from "./layout.js";

/** Keeps auto-import from writing a path into the extension's folder: the API is offered by its specifiers alone. */
export function offerPublicImportsOnly(service: ts.LanguageService): Partial<ts.LanguageService> {
  function restrict<Preferences extends ts.UserPreferences | undefined>(preferences: Preferences): Preferences {
    if (!service.getProgram()?.getSourceFile(NODE_TYPES)) return preferences;
    return {
      ...preferences,
      autoImportFileExcludePatterns: [...(preferences?.autoImportFileExcludePatterns ?? []), API_TYPES, ENTRIES],
    };
  }
  return {
    getCompletionsAtPosition: (file, position, preferences, format) =>
      service.getCompletionsAtPosition(file, position, restrict(preferences), format),
    getCompletionEntryDetails: (file, position, name, format, source, preferences, data) =>
      service.getCompletionEntryDetails(file, position, name, format, source, restrict(preferences), data),
    getCodeFixesAtPosition: (file, start, end, codes, format, preferences) =>
      service.getCodeFixesAtPosition(file, start, end, codes, format, restrict(preferences)),
    getCombinedCodeFix: (scope, fixId, format, preferences) =>
      service.getCombinedCodeFix(scope, fixId, format, restrict(preferences)),
    getPasteEdits: (paste, format) =>
      service.getPasteEdits({ ...paste, preferences: restrict(paste.preferences) }, format),
  };
}
