// Reads what `wire.py` writes.
const TYPES = { float32: Float32Array, float64: Float64Array };
const REMEMBERED_FIGURES = 40;

export function createDecoder() {
  const figures = new Map();
  let onScreen = [];
  return {
    held: () => onScreen,
    decode(json) {
      const view = JSON.parse(json, (_, value) => (value?.base64 === undefined ? value : toArray(value)));
      onScreen = view.digests;
      for (const digest of onScreen) {
        const figure = view.figures[digest] ?? figures.get(digest);
        figures.delete(digest); // and set again, so that the oldest come first
        figures.set(digest, (view.figures[digest] = figure));
      }
      for (const digest of [...figures.keys()].slice(0, -REMEMBERED_FIGURES)) figures.delete(digest);
      return view;
    },
  };
}

function toArray({ base64, type, shape }) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const flat = new TYPES[type](bytes.buffer);
  if (shape.length === 1) return flat;
  return Array.from({ length: shape[0] }, (_, row) => flat.subarray(row * shape[1], (row + 1) * shape[1]));
}

// A value with one entry per step stays at its last entry once its run has ended.
export const atStep = (frames, step) => frames[Math.min(step, frames.length - 1)];
