/**
 * Sentences, numbers and lists in the page's language.
 * A script from `messages/` has brought the translations before any module runs. English has none.
 */

/**
 * A name with several forms, from which a sentence picks: `{card}`, `{card:the}`, `{card:The}`. As in core/words.py.
 * @typedef {{name: string, the: string, [form: string]: string}} Noun
 */
/** @typedef {Record<string, string | number | Noun>} Values */

/** @type {Record<string, string | Record<string, string>>} A plural has a text for each of Intl's categories. */
const MESSAGES = /** @type {any} */ (globalThis).translations ?? {};
const LANGUAGE = globalThis.document?.documentElement.lang ?? "en";
const PLURALS = new Intl.PluralRules(LANGUAGE);

/** For dates and times: the page's language, as it is written in the reader's own region. */
export const LOCALE = globalThis.navigator?.languages?.find((tag) => tag.startsWith(`${LANGUAGE}-`)) ?? LANGUAGE;

/** @param {number} number */
export const formatNumber = (number) => number.toLocaleString(LANGUAGE);

/**
 * Returns "a", "a and b", or "a, b and c".
 * @param {string[]} items
 */
export const listed = (items) => new Intl.ListFormat(LANGUAGE === "en" ? "en-GB" : LANGUAGE).format(items);

/**
 * Puts values into a sentence's fields. `{number:,}` groups the thousands.
 * @type {(sentence: string, values: Values) => string}
 */
export const fill = (sentence, values) =>
  sentence.replace(/\{(\w+)(?::([^}]+))?\}/g, (field, name, form = "name") => {
    const value = values[name] ?? field;
    if (typeof value !== "object") return form === "," ? formatNumber(Number(value)) : String(value);
    const text = value[form.toLowerCase()] ?? value.the;
    return form === form.toLowerCase() ? text : text[0].toUpperCase() + text.slice(1);
  });

/** @type {(message: string, values?: Values) => string} */
export const gettext = (message, values) => pgettext("", message, values);

/** @type {(context: string, message: string, values?: Values) => string} */
export const pgettext = (context, message, values = {}) => fill(String(find(context, message) ?? message), values);

/**
 * Returns the form for `count`, which is also the value of `{count}`.
 * @type {(singular: string, plural: string, count: number, values?: Values) => string}
 */
export const ngettext = (singular, plural, count, values) => npgettext("", singular, plural, count, values);

/** @type {(context: string, singular: string, plural: string, count: number, values?: Values) => string} */
export function npgettext(context, singular, plural, count, values) {
  const found = find(context, singular);
  const forms = typeof found === "object" ? found : { one: singular, other: plural };
  return fill(forms[PLURALS.select(count)] ?? forms.other, { count, ...values });
}

/** @type {(context: string, message: string) => (typeof MESSAGES)[string] | undefined} */
const find = (context, message) => MESSAGES[context ? `${context}\x04${message}` : message];
