// Computed values that stay the same object while they say the same, so that nothing after them runs again.
import { computed, type ReadonlySignal } from '@preact/signals-core';

/** For a list whose items are compared by identity. */
export function steadyList<Item>(compute: () => readonly Item[]): ReadonlySignal<readonly Item[]> {
  let last: readonly Item[] = [];
  return computed(() => {
    const next = compute();
    return next.length === last.length && next.every((item, at) => item === last[at]) ? last : (last = next);
  });
}

/** For a small value of plain data. */
export function steady<Value>(compute: () => Value): ReadonlySignal<Value> {
  const json = computed(() => JSON.stringify(compute()));
  return computed(() => JSON.parse(json.value) as Value);
}
