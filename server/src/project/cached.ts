/** The promise stored under `key`, made by `create` the first time. A failure is not kept. */
export function cached<Key, Value>(
  cache: Map<Key, Promise<Value>>,
  key: Key,
  create: () => Promise<Value>,
): Promise<Value> {
  const known = cache.get(key);
  if (known) return known;
  const created = create();
  cache.set(key, created);
  created.catch(() => cache.get(key) === created && cache.delete(key));
  return created;
}
