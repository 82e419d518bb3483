// Keeps the keyboard's place when an update removes or disables the control that has the focus.
const CONTROLS = "a[href], button:enabled, input:enabled, select:enabled, summary";

export const keyboardHasFocus = () => document.activeElement.matches(":focus-visible");

// Runs `update`. If the focus is lost in it, it goes to the nearest control.
export function keepingFocus(root, update) {
  const focused = document.activeElement;
  const around = [];
  for (let box = focused.parentElement; root.contains(box); box = box.parentElement) around.push(box);
  const byKeyboard = around.length > 0 && keyboardHasFocus();
  update();
  if (!byKeyboard || root.querySelector("dialog[open]")) return;
  if (focused.isConnected && !focused.disabled) return;
  const visible = (box) => [...box.querySelectorAll(CONTROLS)].find((each) => each.offsetParent);
  const box = around.find((each) => each.isConnected && visible(each));
  if (box) visible(box).focus({ preventScroll: true });
}

export function focusTitle(root) {
  const title = root.querySelector("h1");
  if (title) Object.assign(title, { tabIndex: -1 }).focus({ preventScroll: true });
}
