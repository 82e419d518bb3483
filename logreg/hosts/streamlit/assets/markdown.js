// Streamlit renders the passages that the browser lacks, out of sight, each after a rule and its digest.
// This collects them, so that prose can stand anywhere among the figures.
const SOURCE = '.st-key-passages [data-testid="stMarkdownContainer"]';
const REMEMBERED = 300;

export function createMarkdown() {
  const passages = new Map();
  let wanted = [];
  let arrived = () => {};
  const observer = new MutationObserver(collect);

  function collect() {
    const rules = [...document.querySelectorAll(`${SOURCE} > hr`)];
    const fresh = rules.filter((rule) => !passages.has(rule.nextElementSibling.textContent));
    for (const { nextElementSibling: digest } of fresh) {
      const passage = document.createElement("div");
      for (let part = digest.nextElementSibling; part && part.tagName !== "HR"; part = part.nextElementSibling)
        passage.append(part.cloneNode(true));
      passages.set(digest.textContent, passage);
    }
    if (wanted.every((digest) => passages.has(digest))) observer.disconnect();
    if (fresh.length) arrived();
  }

  return {
    rendered: (digest) => passages.get(digest),
    held: () => wanted.filter((digest) => passages.has(digest)),
    // `callback` hears whenever more have been rendered.
    want(digests, callback) {
      [wanted, arrived] = [digests, () => {}];
      for (const old of [...passages.keys()].slice(0, -REMEMBERED)) if (!wanted.includes(old)) passages.delete(old);
      observer.observe(document.body, { childList: true, subtree: true, characterData: true });
      collect();
      arrived = callback;
    },
  };
}
