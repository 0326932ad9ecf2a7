// Seeing to it that each key goes where the marker meant it, however fast they type.
//
// Outside a box nearly every key is a command, so text that misses its box would change marks.

/** @type {KeyboardEvent[]} */
let heldKeys = [];
let holds = 0;
let commandsWaitUntil = 0;
let keysWaitUntil = 0;

/** @param {KeyboardEvent} event */
function isEnter(event) {
  return event.key === "Enter" && !event.shiftKey && !event.isComposing && !event.repeat;
}

/** @param {KeyboardEvent} event */
function isEscape(event) {
  return event.key === "Escape" && !event.isComposing;
}

/** @param {Element} target */
function takesText(target) {
  return target.matches("textarea, select, input:not([type=checkbox]), .editor *, #item-form *");
}

/** After a failure, commands count again once the marker has paused, clicked or pressed Esc. */
function ignoreKeysTypedAhead() {
  commandsWaitUntil = performance.now() + 1000;
}

/** Nobody reads a refusal and answers it faster than this. */
function dropKeysUntilPause() {
  keysWaitUntil = performance.now() + 400;
}

/** @param {KeyboardEvent} event */
function isTypedAhead(event) {
  if (isEscape(event)) commandsWaitUntil = 0;
  if (performance.now() >= commandsWaitUntil) return false;
  ignoreKeysTypedAhead();
  return true;
}

/**
 * @param {HTMLElement} box
 * @param {boolean} goesBack
 */
function tabFrom(box, goesBack) {
  const boxes = [...document.querySelectorAll("input, textarea, select, button")];
  const shown = boxes.filter((one) => one.offsetParent && !one.disabled);
  typeInto(shown[shown.indexOf(box) + (goesBack ? -1 : 1)] ?? box);
}

/**
 * A key that a script sends does nothing by itself.
 * @param {KeyboardEvent} held
 */
function replay({ key, shiftKey, repeat }) {
  const box = document.activeElement;
  const options = { key, shiftKey, repeat, bubbles: true, cancelable: true };
  if (!box.dispatchEvent(new KeyboardEvent("keydown", options)) || !box.setRangeText) return;
  if (key === "Tab") return tabFrom(box, shiftKey);
  const text = { Backspace: "", Enter: shiftKey ? "\n" : key }[key] ?? key;
  if ([...text].length > 1) return;
  const erases = key === "Backspace" && box.selectionStart === box.selectionEnd;
  box.setRangeText(text, Math.max(box.selectionStart - Number(erases), 0), box.selectionEnd, "end");
  box.dispatchEvent(new Event("input"));
}

/**
 * For a step that decides where the focus is. What is typed meanwhile waits for it, and is dropped
 * if it fails, unless a box has only refused its text and is still there to take another.
 * @param {() => unknown} step
 */
function holdingKeys(step) {
  const failures = steps.failures;
  holds += 1;
  inTurn(step);
  steps.last.then(() => {
    holds -= 1;
    const isMeant =
      failures === steps.failures ||
      (steps.lastFailure.status === 400 && document.activeElement.matches("input.unsaved"));
    const keys = heldKeys;
    heldKeys = [];
    if (isMeant) keys.forEach(replay);
    else if (keys.length > 0) ignoreKeysTypedAhead();
  });
}

/** @param {HTMLElement} box */
function typeInto(box) {
  box.focus();
  if (box.tagName === "INPUT") box.select();
}

/**
 * While a move is under way, the boxes are still the last student's.
 * @param {() => void} focus
 */
function focusInTurn(focus) {
  if (isCaughtUp()) focus();
  else holdingKeys(focus);
}

/**
 * Letters and arrows leaf through a menu, so from the keyboard only Enter chooses.
 * @param {HTMLSelectElement} menu
 * @param {() => void} choose
 */
function onChoice(menu, choose) {
  let isLeafing = false;
  menu.addEventListener("pointerdown", () => {
    isLeafing = false;
  });
  menu.addEventListener("keydown", (event) => {
    isLeafing = !isEnter(event);
    if (isLeafing) return;
    event.preventDefault();
    choose();
  });
  menu.addEventListener("change", () => isLeafing || choose());
}

addEventListener(
  "keydown",
  (event) => {
    if (isEscape(event)) keysWaitUntil = 0;
    if (event.ctrlKey || event.metaKey) return;
    if (holds > 0) heldKeys.push(event);
    else if (performance.now() < keysWaitUntil) dropKeysUntilPause();
    else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

addEventListener("pointerdown", () => {
  commandsWaitUntil = 0;
  keysWaitUntil = 0;
});

// Space, meant to scroll, would press a button that had kept the focus. The second half of a double
// click would land on what the first half brought up, such as the next student.
addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, input[type=checkbox]");
    if (!control || event.detail === 0) return;
    control.blur();
    if (event.detail === 1 || control.matches("#next, #previous, #next-unmarked, input")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
