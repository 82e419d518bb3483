// The dialog that saves a panel, or all those of its figure, as a picture. It needs no Python.
import { element, iconButton } from "./dom.js";
import { download } from "./files.js";
import { drawPicture, toPng } from "./image.js";

const SIZES = { column: [85, 100], page: [170, 100], slide: [254, 143] }; // in millimetres
const LIMITS = { min: 40, max: 340 }; // the largest PNG is then within what a phone's canvas can hold

export function openPrintDialog(app, node, opener) {
  const words = app.view.text;
  const together = figureWith(node, app.view.nodes) ?? [node];
  // The reader chooses for what was on screen, even if the race plays on behind the dialog.
  const shown = { ...app };
  const select = (...names) => element("select", {}, ...names.map((name) => new Option(words[`print.${name}`], name)));
  const length = () => element("input", { type: "number", required: true, step: "any", ...LIMITS });
  const [which, preset, width, height] = [
    select("one", "all"),
    select(...Object.keys(SIZES), "own"),
    length(),
    length(),
  ];
  const preview = element("img", { alt: words["print.preview"] });
  const field = (name, control) =>
    element("label", { className: "choice" }, element("span", {}, words[`print.${name}`]), control);
  const button = (format) => element("button", { className: "primary", value: format }, format.toUpperCase());
  const fields = [field("which", which), field("size", preset), field("width", width), field("height", height)];
  fields[0].hidden = together.length < 2;
  const form = element(
    "form",
    { className: "row stack print" },
    element("div", { className: "row fields" }, ...fields),
    preview,
    element("div", { className: "row line" }, button("png"), button("svg")),
  );
  const close = iconButton("close", words.close, () => box.close());
  const box = element(
    "dialog",
    { ariaLabel: words.save },
    element("header", {}, element("h2", {}, words.save), close),
    form,
  );

  const size = () => ({ width: width.valueAsNumber, height: height.valueAsNumber });
  const nodes = () => (which.value === "all" ? together : [node]);
  let latest;
  async function redraw() {
    if (!form.checkValidity()) return;
    const drawing = (latest = drawPicture(shown, nodes(), size()));
    const picture = await drawing;
    if (drawing !== latest) return;
    URL.revokeObjectURL(preview.src);
    preview.src = URL.createObjectURL(picture);
  }

  form.onchange = ({ target }) => {
    if (target === which && preset.value !== "slide" && preset.value !== "own")
      preset.value = which.value === "all" ? "page" : "column";
    if (target === width || target === height) preset.value = "own";
    if (preset.value in SIZES) [width.value, height.value] = SIZES[preset.value];
    redraw();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [format, chosen, keys] = [event.submitter.value, size(), nodes().map(({ key }) => key)];
    const svg = await latest;
    download(`logreg-${keys.join("-")}.${format}`, format === "svg" ? svg : await toPng(svg, chosen));
  };
  box.onclose = () => {
    URL.revokeObjectURL(preview.src);
    box.remove();
    opener.focus(); // the browser would choose the button in the menu, which has closed since
  };
  app.root.append(box);
  box.showModal();
  form.onchange({});
}

const panelsIn = (node) => (node.kind === "panel" ? [node] : (node.children ?? []).flatMap(panelsIn));

// The panels of the figure that holds `panel`, if one does.
function figureWith(panel, nodes) {
  const holder = nodes.find((node) => panelsIn(node).includes(panel));
  if (!holder?.children) return null;
  return holder.key.endsWith("_figure") ? panelsIn(holder) : figureWith(panel, holder.children);
}
