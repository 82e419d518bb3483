// A question whose first answer stands. Options count from 1, and what follows the answer is its children.
import { element, setText } from "./dom.js";
import { container } from "./list.js";

export function quiz(app, { key, question, options }) {
  let node;
  const chosen = () => node.chosen || app.channel.local(key) || 0;
  const buttons = options.map((option, index) =>
    element("button", { type: "button", onclick: () => choose(index + 1) }, element("b"), option),
  );
  const after = element("div", { className: "after", ariaLive: "polite" });
  const box = element(
    "div",
    { className: "quiz", role: "group", ariaLabel: question },
    element("p", { className: "question" }, question),
    element("div", { className: "options" }, ...buttons),
    after,
  );
  const children = container(box, after, app);

  function choose(number) {
    if (chosen()) return;
    app.channel.set({ [key]: number });
    mark();
  }

  // The buttons are not disabled outright, which would take the focus from the one that was pressed.
  function mark() {
    buttons.forEach((button, index) => {
      const [picked, right] = [index + 1 === chosen(), index + 1 === node.right];
      const wrong = picked && node.right && !right && index + 1 !== node.skip;
      Object.assign(button, { ariaPressed: picked, ariaDisabled: Boolean(chosen()) });
      button.classList.toggle("right", right);
      button.classList.toggle("skip", index + 1 === node.skip);
      setText(button.firstChild, right ? "✓" : wrong ? "✗" : "");
    });
  }

  return {
    ...children,
    update(next) {
      node = next;
      mark();
      children.update(node);
    },
  };
}
