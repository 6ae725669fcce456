/** Works a result out once for each object. The result goes when the object does. */
export function memoize<Key extends object, Result>(workOut: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    const result = workOut(key);
    results.set(key, result);
    return result;
  };
}
