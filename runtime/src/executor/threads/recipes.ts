import { readsRows } from "../../pipeline/filter.js";
import { always } from "../../pipeline/filters.js";
import type { Recipe } from "../../pipeline/recipe.js";
import { factoryRecipe } from "../../pipeline/recipe.js";
import * as transforms from "../../pipeline/transforms/index.js";
import { fallbackByKind } from "../../presets/file-kinds.js";
import * as presets from "../../presets/index.js";
import { blocksParser } from "../../presets/parsers/blocks.js";
import type { Stages } from "../run-stages.js";

export interface StageRecipes {
  parser: Recipe;
  transforms: Recipe[];
  resolver: Recipe;
}

const BUILT_IN: Record<string, unknown> = {
  ...presets,
  ...transforms,
  blocksParser,
  fallbackParser: fallbackByKind.parser,
  fallbackResolver: fallbackByKind.resolver,
};

/** A transform is known by its function. */
function functionOf(stage: unknown): unknown {
  return (stage as { fn?: unknown }).fn ?? stage;
}

function recipeOf(stage: object): Recipe | undefined {
  const name = Object.keys(BUILT_IN).find((key) => functionOf(BUILT_IN[key]) === stage);
  return name === undefined ? factoryRecipe(stage) : { name };
}

function cook<Stage>({ name, args }: Recipe): Stage {
  return (args ? (BUILT_IN[name] as (...args: unknown[]) => unknown)(...args) : BUILT_IN[name]) as Stage;
}

/** `undefined` when any stage is user code, which runs only where it was loaded. */
export function recipesOf(route: Stages): StageRecipes | undefined {
  const [parser, resolver] = [recipeOf(route.parser), recipeOf(route.resolver)];
  const steps = (route.transforms ?? []).map(({ fn }) => recipeOf(fn));
  if (!parser || !resolver || readsRows(route.filter) || !steps.every((step) => step !== undefined)) return undefined;
  return { parser, transforms: steps, resolver };
}

export function stagesFrom(recipes: StageRecipes): Stages {
  return {
    filter: always(),
    parser: cook(recipes.parser),
    transforms: recipes.transforms.map((step) => cook(step)),
    resolver: cook(recipes.resolver),
  };
}
