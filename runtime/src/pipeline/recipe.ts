/** How a built-in stage was made, so that another thread can make the same one. */
export interface Recipe {
  /** An export of the presets or of the transforms. */
  name: string;
  /** Present when the export is a factory. */
  args?: unknown[];
}

/** By the stage's function, so a wrapper around a built-in stage is user code. */
const recipes = new WeakMap<object, Recipe>();

/** Notes that calling the export `name` with `options` gave `stage`. Options that hold a function cannot leave the thread. */
export function madeBy<Stage extends object>(name: string, options: unknown, stage: Stage): Stage {
  const plain = typeof options === "object" ? { ...options } : options;
  if (!Object.values(plain ?? {}).some((option) => typeof option === "function"))
    recipes.set(stage, { name, args: [plain] });
  return stage;
}

export function factoryRecipe(stage: object): Recipe | undefined {
  return recipes.get(stage);
}
