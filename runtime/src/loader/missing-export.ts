import { API_MODULES } from "../rules/api-modules.js";
import { suggestInstead } from "../text/nearest.js";
import { RUNTIME_URL } from "./runtime-files.js";

/** Node reports a name that the API lacks by the URL of our file. Any other message is returned as it is. */
export async function inUsersTerms(message: string): Promise<string> {
  const [, url, name = ""] =
    /^The requested module '(.*)' does not provide an export named '(.*)'$/.exec(message) ?? [];
  const api = API_MODULES.find((module) => url === `${RUNTIME_URL}${module.name}.js`);
  if (!api || !url) return message;
  return `"${api.specifier}" has no export "${name}".${suggestInstead(name, Object.keys((await import(url)) as object))}`;
}
