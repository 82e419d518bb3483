// Reads what `wire.py` writes.
const TYPES = { float32: Float32Array, float64: Float64Array };
const OLDER_PARTS = 60; // a reply may count on those of a view before the latest

export function createDecoder() {
  const parts = new Map();
  let latest = [];
  return {
    held: () => latest,
    decode(json) {
      const view = withArrays(JSON.parse(json));
      latest = view.digests;
      for (const digest of latest) {
        const part = parts.has(digest) ? parts.get(digest) : withNodes(view.parts[digest], parts);
        parts.delete(digest); // and set again, so that the oldest come first
        parts.set(digest, (view.parts[digest] = part));
      }
      for (const digest of [...parts.keys()].slice(0, -latest.length - OLDER_PARTS)) parts.delete(digest);
      return { ...view, ...view.parts[view.constants], nodes: view.nodes.map((node) => withNodes(node, parts)) };
    },
  };
}

// A node that went by its digest is the same object for as long as it does not change. See `list.js`.
function withNodes(node, parts) {
  if (node?.part) return parts.get(node.part);
  return node?.children ? { ...node, children: node.children.map((child) => withNodes(child, parts)) } : node;
}

// A reviver would do this too, but it makes `JSON.parse` several times slower.
function withArrays(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(withArrays);
  if (value.base64 !== undefined) return toArray(value);
  for (const key in value) value[key] = withArrays(value[key]);
  return value;
}

export function toBytes(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function toArray({ base64, type, shape }) {
  const flat = new TYPES[type](toBytes(base64).buffer);
  if (shape.length === 1) return flat;
  return Array.from({ length: shape[0] }, (_, row) => flat.subarray(row * shape[1], (row + 1) * shape[1]));
}

// A value with one entry per step stays at its last entry once its run has ended.
export const atStep = (frames, step) => frames[Math.min(step, frames.length - 1)];
