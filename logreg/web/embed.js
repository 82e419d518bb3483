// Asks for the code that embeds a figure. See `views/dialogs/embed.py`.
import { element } from "./dom.js";

// The narrowest iframes in which `embed.css` puts panels side by side, and one under another.
const WIDTHS = [560, 360];
const MARGINS = 20; // of the page in the iframe, across
const SPARE = 40; // down: those margins, and a line more of words that change

// The figure that holds a part of the page, if it can be embedded.
export const figureOf = (app, part) =>
  app.host?.embeds && !part.closest(".embedded") && part.closest('[data-key$="_figure"]');

export function askForEmbed(app, figure) {
  app.channel.act("embed", {
    address: app.host.publicAddressOf(app.view.page),
    figure: figure.dataset.key.replace(/_figure$/, ""),
    heights: WIDTHS.map((width) => heightAt(figure, width - MARGINS) + SPARE),
  });
}

// It lays out a copy within the same rows that `views/embeds.py` keeps.
function heightAt(figure, width) {
  const page = figure.closest(".page");
  let copy = figure.cloneNode(true);
  for (let row = figure.parentElement; row !== page; row = row.parentElement) {
    if (row.dataset.key && row.matches(".row")) copy = element("div", { className: `${row.className} around` }, copy);
  }
  const frame = element("div", { className: `${page.className} embedded` }, copy);
  frame.style = `position: fixed; visibility: hidden; width: ${width}px`;
  page.after(frame);
  const height = frame.offsetHeight;
  frame.remove();
  return height;
}
