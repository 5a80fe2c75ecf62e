export function getOrAdd<K, V>(map: Map<K, V>, key: K, create: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}
