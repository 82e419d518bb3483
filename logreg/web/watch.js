// Tells whether some values differ from those of the last call, so that a drawing is made only when needed.
export function createWatch() {
  let last = null;
  return {
    changed(...values) {
      const same = last !== null && values.every((value, i) => Object.is(value, last[i]));
      last = values;
      return !same;
    },
    // Gives whether there was anything to forget.
    forget() {
      const had = last !== null;
      last = null;
      return had;
    },
  };
}
