import { ROUTE_DEPENDENCY_PREFIX } from "../rules/ids.js";

/** An item of a route's `depends`. */
export type PipelineDependency = `route:${string}`;

/** The route ids that `Depends` names. */
export type DependencyIds<Depends extends readonly PipelineDependency[]> = Depends[number] extends infer Item
  ? Item extends `route:${infer Id}`
    ? Id
    : never
  : never;

/** Gives `"route:<id>"`. */
export function createRouteDependency<const Id extends string>(routeId: Id): `route:${Id}` {
  return `${ROUTE_DEPENDENCY_PREFIX}${routeId}`;
}

/** Whether the text has the form `route:<id>`. */
export function isRouteDependency(text: string): text is PipelineDependency {
  return text.startsWith(ROUTE_DEPENDENCY_PREFIX) && text.length > ROUTE_DEPENDENCY_PREFIX.length;
}

/** Takes `route:<id>` apart, and throws on anything else. */
export function parseDependency(text: string): { type: "route"; routeId: string } {
  if (!isRouteDependency(text)) throw new Error(`Invalid dependency "${text}": write "route:<id>".`);
  return { type: "route", routeId: text.slice(ROUTE_DEPENDENCY_PREFIX.length) };
}
