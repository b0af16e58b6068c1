/** Reading what `vectors.py` wrote. */

/** @import {Position} from "../../static/js/rules/position.js" */
/** @import {Refusal} from "../../static/js/rules/refusal.js" */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { pile, sourcesOf } from "../../static/js/rules/position.js";

/** @param {string} name */
export const readVectors = (name) =>
  readFileSync(new URL(name, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** @param {string} text */
export const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** @param {Position} position */
export const piles = (position) => sourcesOf(position).map((name) => pile(position, name).join(" ")).join("/");

/** @param {Refusal} refusal */
export const refused = ({ code, reason, fields, message }) =>
  `${code} ${reason}: ${JSON.stringify(fields)} ${message}`;
