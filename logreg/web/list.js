// Widgets live on between updates, matched by kind and key, so that focus and drags are never lost.
//
// A widget is made by `app.kinds[kind](app, node)`. It has an `element` and `update(node)`, and may have
// `seek()`, for a new playback step, and `destroy()`.
export function createList(parent, app) {
  let widgets = new Map();
  return {
    update(nodes) {
      const names = nodes.map((node) => `${node.kind} ${node.key} ${app.view.locale}`);
      for (const [old, widget] of widgets) {
        if (names.includes(old)) continue;
        widget.destroy?.();
        widget.element.remove();
      }
      widgets = new Map(nodes.map((node, i) => [names[i], widgets.get(names[i]) ?? app.kinds[node.kind](app, node)]));
      [...widgets.values()].forEach((widget, i) => {
        if (parent.children[i] !== widget.element) parent.insertBefore(widget.element, parent.children[i] ?? null);
        widget.element.dataset.key ??= nodes[i].key;
        // Most of a page is the same during a drag, and even rewriting a value costs a layout.
        if (!(app.view.dragging && nodes[i] === widget.node)) widget.update(nodes[i]);
        widget.node = nodes[i];
      });
    },
    seek: () => widgets.forEach((widget) => widget.seek?.()),
  };
}

// A widget that shows its node's children in `inner`.
export function container(outer, inner, app) {
  const list = createList(inner, app);
  return {
    element: outer,
    update: (node) => list.update(node.children),
    seek: list.seek,
    destroy: () => list.update([]),
  };
}
