import assert from "node:assert/strict";
import { test } from "node:test";

// The modules read their messages as they load.
Object.assign(globalThis, {
  translations: {
    "suit\x04hearts": "Herz",
    "suit\x04spades": "スペード",
    "suit\x04clubs": "trèfle",
    "card\x04{rank} of {suit}": "{suit}-{rank}",
    "card\x04Jack of {suit}": "{suit}-Bube",
    "card\x04Queen of {suit}": "{suit}のクイーン",
    "pile\x04column {name}": "Spalte {name}",
    "typed word\x04cells": "Felder",
    "typed word\x04undo": "zurück",
  },
});
const { answerQuestion, readCard, readWord } = await import("../../static/js/play/narration.js");
const { numberedDeal, parseVariant } = await import("../../static/js/rules/deals.js");

test("a card is known by its translated name, its English name and its code", () => {
  const typed = {
    "Wo ist die Herz-7?": "7H",
    "herz bube": "JH",
    "ＨＥＲＺ１０": "TH",
    "ｽﾍﾟｰﾄﾞのｸｲｰﾝはどこ": "QS",
    "trefle 2": "2C",
    "where is the 7 of hearts?": "7H",
    "wo 10h": "TH",
    "７ｈはどこ": "7H",
    "wo B♥": "JH",
    "où est R♦": "KD",
    "10♠": "TS",
    as: "AS",
    "where is as": "AS",
    "où sont les as": undefined,
    "wo Kreuz As": undefined,
    "wo ist das": undefined,
    "": undefined,
  };
  for (const [text, card] of Object.entries(typed)) assert.equal(readCard(text), card, text);
});

test("words and piles are known in both languages", () => {
  const position = numberedDeal(1, parseVariant("8x4"));
  assert.deepEqual(["Zurück", "undo", "felder", "cells"].map(readWord), ["undo", "undo", "cells", "cells"]);
  for (const text of ["spalte 3", "3"]) assert.match(String(answerQuestion(position, text)), /^Spalte 3: /);
});
