import assert from "node:assert/strict";
import { test } from "node:test";
import { shortcutOf } from "../../static/js/keys.js";

// What each layout reports for a key, and the shortcut that it should be.
const LAYOUTS = {
  Russian: ["ф KeyA a", "Я KeyZ z", "р KeyH h", "3 Digit3 3", ". Slash /", "? Digit7 ?"],
  French: ["& Digit1 1", "é Digit2 2", "_ Digit8 8", "a KeyQ a", "z KeyW z", "? KeyM ?", "/ Period /"],
  German: ["z KeyY z", "y KeyZ y", "/ Digit7 /"],
  Dvorak: ["z Slash z", "; KeyZ ;", "d KeyH d"],
  Czech: ["+ Digit1 1", "ě Digit2 2"],
  Korean: ["Process KeyB b", "ㅊ KeyC c"],
  any: ["5 Numpad5 5", "Enter Enter Enter", "ArrowUp Numpad8 ArrowUp", "F2 F2 F2"],
};

for (const [layout, presses] of Object.entries(LAYOUTS)) {
  test(`shortcuts work on the layout: ${layout}`, () => {
    for (const [key, code, expected] of presses.map((press) => press.split(" "))) {
      assert.equal(shortcutOf({ key, code, shiftKey: false }), expected, `${key} on ${code}`);
    }
  });
}

test("a key that an input method has taken counts by its place", () => {
  const places = { KeyA: "a", Digit3: "3", Numpad3: "3", Slash: "/", Space: " ", NumpadEnter: "Enter", End: "End" };
  for (const taken of [{ key: "Process" }, { key: "ち", keyCode: 229 }, { key: "x", isComposing: true }]) {
    for (const [code, expected] of Object.entries(places)) {
      assert.equal(shortcutOf({ ...taken, code, shiftKey: false }), expected);
    }
  }
});

test("in a field, such a key is left to the input method", () => {
  const press = { key: "Enter", code: "Enter", shiftKey: false, target: /** @type {any} */ ({ selectionStart: 0 }) };
  assert.deepEqual([shortcutOf(press), shortcutOf({ ...press, isComposing: true })], ["Enter", ""]);
});
