// Renders Markdown with $TeX$ in it, for a host that has no renderer of its own: its `host.markdown`.
import { element } from "./dom.js";

const REMEMBERED = 300;
const FORMULA = /\$\$([^$]+)\$\$|\$([^$]+)\$/y;

// It takes the two libraries, markdown-it and KaTeX. `add` takes the `markdown` of each reply.
export function createProse(markdownit, katex) {
  const passages = new Map(); // digest -> { source, rendered }
  const parser = markdownit();
  let wanted = [];

  // Before escapes, so that the backslashes and underscores of TeX are not read as Markdown.
  parser.inline.ruler.before("escape", "formula", (state, silent) => {
    FORMULA.lastIndex = state.pos;
    const [whole, displayed, inline] = FORMULA.exec(state.src) ?? [];
    if (!whole) return false;
    // As in Streamlit, a formula is set apart only if its marks stand on lines of their own.
    const options = { displayMode: Boolean(displayed?.startsWith("\n")), throwOnError: false, strict: false };
    if (!silent) state.push("html_inline", "", 0).content = katex.renderToString(displayed ?? inline, options);
    state.pos += whole.length;
    return true;
  });

  return {
    add(sources) {
      for (const [digest, source] of Object.entries(sources))
        if (!passages.has(digest)) passages.set(digest, { source });
    },
    // A passage is the project's own text, never a reader's, and markdown-it escapes any HTML in it.
    rendered(digest) {
      const passage = passages.get(digest);
      return passage && (passage.rendered ??= element("div", { innerHTML: parser.render(passage.source) }));
    },
    held: () => wanted.filter((digest) => passages.has(digest)),
    want(digests) {
      // Those of the view before stay too, since the request under way has listed them as held.
      const needed = new Set([...wanted, ...digests]);
      for (const old of [...passages.keys()].slice(0, -REMEMBERED)) if (!needed.has(old)) passages.delete(old);
      wanted = digests;
    },
  };
}
